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

function gettingStarted(
  { publicUrl, domain, ownerEmail }: Settings,
  { slug, token, passwordLink }: FirstRun,
): string {
  return `
The organization "${slug}" was made for you. Its token is shown this once:

  ${token}

Paste these lines into another terminal. They patch a small module, and need no internet:

echo 'machine ${new URL(publicUrl).host} login forkless password ${token}' >> ~/.netrc
mkdir -p ~/forkless-demo && cd ~/forkless-demo
cat > main.tf <<'EOF'
module "hello" {
  source = "${publicUrl}/forkless/hello/null?add_rules=provisioner_remove_blocks"
}
EOF
terraform init   # or: tofu init
cat .terraform/modules/hello/main.tf

For sources such as "registry.${domain}/terraform-aws-modules/eks/aws", add this to ~/.terraformrc:

host "registry.${domain}" {
  services = { "modules.v1" = "${publicUrl}/_/registry/v1/modules/" }
}
credentials "registry.${domain}" { token = "${token}" }

To use the dashboard, set the password of ${ownerEmail}. The link works once:

  ${passwordLink}
`;
}
