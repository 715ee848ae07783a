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

const commands = (server: string) => `export FORKLESS_REGISTRY=${server}
export FORKLESS_TOKEN=YOUR_TOKEN
terraform plan -out=tfplan
terraform show -json tfplan | forkless check - --upload --workspace my-workspace
`;

export function FirstUpload() {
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
        <CodeBlock title="Commands" language="bash" code={commands(instance.public_url)} />
        <Hint>The upload holds verdicts and addresses, and none of the plan&apos;s values.</Hint>
      </Section>
    </>
  );
}
