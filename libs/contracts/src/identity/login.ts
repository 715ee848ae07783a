import { permissions, roleSchema } from '@forkless/model';
import { z } from 'zod';
import { defineRoute } from '../route';
import { scopeSchema } from './fields';

const LOOPBACK_CALLBACK = /^http:\/\/(localhost|127\.0\.0\.1|\[::1\]):\d{1,5}\/login$/;

/** The query with which `terraform login` opens the consent page. */
const loginRequestSchema = z.object({
  client_id: z.enum(['terraform-cli', 'forkless-cli']),
  response_type: z.literal('code'),
  redirect_uri: z
    .string()
    .refine((uri) => LOOPBACK_CALLBACK.test(uri) && URL.canParse(uri), 'must be http://localhost:PORT/login'),
  code_challenge: z.string().regex(/^[\w-]{43}$/, 'must be a SHA-256 digest in base64url'),
  code_challenge_method: z.literal('S256'),
  state: z.string().max(500).optional(),
  host: z.string().max(300).optional().describe('The host name that the login is for.'),
  scope: z
    .string()
    .max(200)
    .default('')
    .transform((text) => text.split(' ').filter(Boolean))
    .pipe(z.array(z.enum(permissions)))
    .describe(
      'Space-separated. `download` is always asked for. For `forkless-cli`, `policy:write` brings `publish`.',
    ),
});

export const checkLoginRequest = defineRoute({
  method: 'POST',
  path: '/login/check',
  summary: "Check a command line's sign-in request, and list what each of your organizations would grant",
  access: 'user',
  body: z.strictObject({ request: loginRequestSchema }),
  response: z.object({
    client: z.string().describe("The program's name, to show."),
    organizations: z.array(
      z.object({
        slug: z.string(),
        name: z.string(),
        role: roleSchema,
        scopes: z.array(scopeSchema).describe('Empty where your role cannot have a token.'),
      }),
    ),
    host_organization: z
      .string()
      .nullable()
      .describe(
        "The slug that `host` names, whether or not it is yours. Null for a host that takes any organization's token.",
      ),
    deny_url: z.string().describe('Where to send the browser on a refusal.'),
  }),
});

export const approveLogin = defineRoute({
  method: 'POST',
  path: '/orgs/:org/login-consents',
  summary: "Consent to a command line's sign-in request",
  access: 'tokens:own',
  body: z.strictObject({ request: loginRequestSchema }),
  response: z.object({ redirect_url: z.string() }),
  status: 201,
});
