import { startMoto } from '@forkless/testing';

const ZONE = 'terraform-aws-modules.modules.tf';

/** Starts a moto that holds what the examples look up, and gives its URL. */
export async function startExampleAccount(): Promise<string> {
  const url = await startMoto({ MOTO_EC2_LOAD_DEFAULT_AMIS: 'true', MOTO_IAM_LOAD_MANAGED_POLICIES: 'true' });
  const create = async (service: string, path: string, body: string | URLSearchParams): Promise<void> => {
    // moto picks the service by the credential's scope, and checks no signature.
    const authorization = `AWS4-HMAC-SHA256 Credential=test/20260101/us-east-1/${service}/aws4_request`;
    const response = await fetch(url + path, { method: 'POST', headers: { authorization }, body });
    if (!response.ok) throw new Error(`moto's ${service} answered: ${await response.text()}`);
  };
  await create('iam', '/', new URLSearchParams({ Action: 'CreateAccountAlias', AccountAlias: 'example' }));
  await create(
    'route53',
    '/2013-04-01/hostedzone',
    `<CreateHostedZoneRequest><Name>${ZONE}</Name><CallerReference>1</CallerReference></CreateHostedZoneRequest>`,
  );
  return url;
}
