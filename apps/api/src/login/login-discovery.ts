import { LOGIN_PORTS } from '@forkless/contracts';
import type { Settings } from '@forkless/settings';

export const TOKEN_PATH = '/oauth/token';

/** The value of `login.v1` in a host's discovery document. */
export const loginService = ({ dashboardUrl, publicUrl }: Settings) => ({
  client: 'terraform-cli',
  grant_types: ['authz_code'],
  authz: `${dashboardUrl}/login/authorize`,
  token: publicUrl + TOKEN_PATH,
  ports: LOGIN_PORTS,
});

export const loginClients = {
  'terraform-cli': { program: 'Terraform or OpenTofu', tokenName: 'terraform login' },
  'forkless-cli': { program: 'The Forkless command line', tokenName: 'forkless login' },
};
