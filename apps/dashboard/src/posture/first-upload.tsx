import type { FrameworkPosture } from '@forkless/contracts';
import { permissionDescriptions } from '@forkless/model';
import { CodeBlock } from '../code/code-block';
import { TokenForm } from '../organization/token-form';
import { useOrg } from '../session/org';
import { useViewer } from '../session/viewer';
import { DialogButton } from '../ui/dialogs';
import { Link } from '../ui/link';
import { Notice } from '../ui/notice';
import { Section } from '../ui/page';
import { Hint } from '../ui/text';

const commands = (server: string, options: string) => `export FORKLESS_REGISTRY=${server}
export FORKLESS_TOKEN=YOUR_TOKEN
terraform plan -out=tfplan
terraform show -json tfplan | forkless check - ${options}--upload --workspace my-workspace
`;

/** Unless the Baseline requires a framework, one is named: with no control to report on, `check` ends in an error. */
function exampleOf(frameworks: readonly FrameworkPosture[]): string {
  const example = frameworks.find(({ label }) => label === 'soc2') ?? frameworks[0];
  return !example || frameworks.some(({ required }) => required) ? '' : `--framework ${example.label} `;
}

export function FirstUpload({ frameworks }: { frameworks: readonly FrameworkPosture[] }) {
  const { can, href } = useOrg();
  const { instance } = useViewer();
  return (
    <>
      <Notice tone="info" title="No workspace has uploaded its verdicts">
        Until one does, nothing is known of your resources.
      </Notice>
      <Section
        title="1. Make a token"
        description={
          <>
            It needs the scope “{permissionDescriptions['checks:upload']}”. For CI, an admin makes a service
            token, here or under <Link href={href('/tokens')}>Tokens</Link>.
          </>
        }
      >
        {can('checks:upload') && (
          <DialogButton w="fit-content" label="Make a token" title="New token">
            {(close) => (
              <TokenForm
                close={close}
                kind={can('org:admin') ? 'service' : 'personal'}
                scopes={['download', 'checks:upload']}
              />
            )}
          </DialogButton>
        )}
      </Section>
      <Section
        title="2. Check a plan, and upload its verdicts"
        description="Run these in the configuration's folder, with your token and a name for the workspace. With OpenTofu, use tofu."
      >
        <CodeBlock
          title="Commands"
          language="bash"
          code={commands(instance.public_url, exampleOf(frameworks))}
        />
        <Hint>
          The check exits 1 if a blocking control fails, and uploads either way. The upload covers every
          control. It holds verdicts and addresses, and none of the plan&apos;s values.
        </Hint>
      </Section>
    </>
  );
}
