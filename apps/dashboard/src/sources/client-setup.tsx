import type { HostInfo } from '@forkless/contracts';
import { Stack } from '@mantine/core';
import { CodeBlock } from '../code/code-block';
import { Tabbed } from '../ui/tabbed';
import { Hint } from '../ui/text';
import { ciLines, loginConfig, mirrorConfig, netrc, terraformrc } from './client-config';

function Snippet({ about, ...block }: { about: string; title: string; code: string; language?: string }) {
  return (
    <Stack gap="xs">
      <CodeBlock {...block} />
      <Hint>{about}</Hint>
    </Stack>
  );
}

const WHAT_WINS =
  'Add it at the end. A TF_TOKEN_ variable wins over it, and so does a token from forkless login or terraform login: unset the variable, or log out first.';

export function ClientSetup({ host, token = 'YOUR_TOKEN' }: { host: HostInfo; token?: string }) {
  return (
    <Tabbed
      gap="sm"
      tabs={{
        '.terraformrc': (
          <Snippet
            title="~/.terraformrc"
            language="hcl"
            code={terraformrc(host, token)}
            about={`For the registry form. ${WHAT_WINS} OpenTofu reads this file too, unless you have a ~/.tofurc.`}
          />
        ),
        '.netrc': (
          <Snippet
            title="~/.netrc"
            code={netrc(host, token)}
            about="For the URL form, to which clients send no other token. Put it at the top: the first line for a machine wins."
          />
        ),
        Login: (
          <>
            <Snippet
              title="~/.terraformrc"
              language="hcl"
              code={loginConfig(host)}
              about="For the registry form, with no token to copy. First remove any credentials block for this host, and undo forkless login with forkless logout."
            />
            <Snippet
              title="Terminal"
              language="bash"
              code={`mkdir -p ~/.terraform.d\nterraform login ${host.hostname}\n`}
              about="It opens this dashboard, and stores a personal token. For OpenTofu, run only tofu login with this host."
            />
          </>
        ),
        CI: (
          <Snippet
            title="CI job"
            language="bash"
            code={ciLines(host)}
            about="Keep a service token in the secret FORKLESS_TOKEN. With these lines it wins over any token that the runner has stored, and those stay as they are."
          />
        ),
        Mirror: (
          <Snippet
            title="~/.terraformrc"
            language="hcl"
            code={mirrorConfig(host, token)}
            about={`Source lines that name no host then get the Baseline too. The token never reaches the public registry. ${WHAT_WINS}`}
          />
        ),
      }}
    />
  );
}
