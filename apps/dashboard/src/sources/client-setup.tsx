import type { HostInfo } from '@forkless/contracts';
import { Stack } from '@mantine/core';
import { CodeBlock } from '../code/code-block';
import { Tabbed } from '../ui/tabbed';
import { Hint } from '../ui/text';
import { ciLines, mirrorConfig, netrc, terraformrc } from './client-config';

function Snippet({ about, ...block }: { about: string; title: string; code: string; language?: string }) {
  return (
    <Stack gap="xs">
      <CodeBlock {...block} />
      <Hint>{about}</Hint>
    </Stack>
  );
}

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
            about="For the registry form. OpenTofu reads this file too, unless you have a ~/.tofurc."
          />
        ),
        '.netrc': (
          <Snippet
            title="~/.netrc"
            code={netrc(host, token)}
            about="For the URL form, to which clients send no other token."
          />
        ),
        CI: (
          <Snippet
            title="CI job"
            language="bash"
            code={ciLines(host)}
            about="Keep a service token in the secret FORKLESS_TOKEN."
          />
        ),
        Mirror: (
          <Snippet
            title="~/.terraformrc"
            language="hcl"
            code={mirrorConfig(host, token)}
            about="Source lines that name no host then get the Baseline too. The token never reaches the public registry."
          />
        ),
      }}
    />
  );
}
