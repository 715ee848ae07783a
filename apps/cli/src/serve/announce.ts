import { credentialsBlock, hostBlock, loginService, netrcLine, prependToNetrc } from '@forkless/model';
import type { Settings } from '@forkless/settings';
import type { FirstRun } from './first-run';

export function announce(settings: Settings, first: FirstRun | undefined): void {
  const lines = [
    '',
    'Forkless is ready. Ctrl-C stops it.',
    `  Registry   ${settings.publicUrl}`,
    ...(settings.dashboard ? [`  Dashboard  ${settings.dashboardUrl}`] : []),
    `  Upstream   ${settings.upstream.replace(/\/\/[^/]*@/, '//')}`,
    `  Data       ${settings.dataDir}`,
    '',
  ];
  console.log(lines.join('\n') + (first ? gettingStarted(settings, first) : ''));
}

function gettingStarted(settings: Settings, { slug, token, passwordLink }: FirstRun): string {
  const { publicUrl, domain, ownerEmail } = settings;
  const host = `registry.${domain}`;
  return `
The organization "${slug}" was made for you. Its token is shown this once:

  ${token}

Paste these lines into another terminal. They patch a small module, and need no internet:

${prependToNetrc(`'${netrcLine(new URL(publicUrl).host, token)}'`)}
mkdir -p ~/forkless-demo && cd ~/forkless-demo
cat > main.tf <<'EOF'
module "hello" {
  source = "${publicUrl}/forkless/hello/null?add_rules=provisioner_remove_blocks"
}
EOF
terraform init   # or: tofu init
cat .terraform/modules/hello/main.tf

For sources such as "${host}/terraform-aws-modules/eks/aws", add this at the end of ~/.terraformrc.
A token that \`forkless login\` or \`terraform login\` stored for this host wins over it: log out of that first.

${hostBlock(host, { modules: `${publicUrl}/_/registry/v1/modules/`, login: loginService(settings, host) })}
${credentialsBlock(host, token)}

To use the dashboard, set the password of ${ownerEmail}. The link works once:

  ${passwordLink}
`;
}
