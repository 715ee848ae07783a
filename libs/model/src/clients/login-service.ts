import { z } from 'zod';

export const TOKEN_PATH = '/oauth/token';

/** Terraform's client listens on one of these. Any loopback port is accepted. */
const LOGIN_PORTS = [10000, 10010] as const;

export const loginServiceSchema = z.object({
  client: z.string(),
  grant_types: z.array(z.string()),
  authz: z.string(),
  token: z.string(),
  ports: z.array(z.int()),
});
export type LoginService = z.infer<typeof loginServiceSchema>;

/** The value of `login.v1` for a host. A client does not tell the consent page which host was named, so this does. */
export const loginService = (
  { dashboardUrl, publicUrl }: { dashboardUrl: string; publicUrl: string },
  host?: string,
): LoginService => ({
  client: 'terraform-cli',
  grant_types: ['authz_code'],
  authz: `${dashboardUrl}/login/authorize${host ? `?host=${encodeURIComponent(host)}` : ''}`,
  token: publicUrl + TOKEN_PATH,
  ports: [...LOGIN_PORTS],
});
