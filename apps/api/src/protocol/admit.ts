import { ProblemError, type TokenAuth, type TokenRefusal, tokenRefusals } from '../core';
import type { SourceForm } from './protocol-request';

const WHERE_TOKENS_GO: Record<SourceForm, string> = {
  registry: 'Run terraform login for this host, or give a token in .terraformrc or a TF_TOKEN_ variable.',
  url: "A URL source sends a token only from .netrc, so it needs the line 'machine HOST login forkless password TOKEN' there, where HOST includes any port.",
};

/** What the holder of a token that may not download must do. */
export function tokenDenial(auth: TokenAuth | TokenRefusal, form: SourceForm): ProblemError {
  return typeof auth === 'string'
    ? new ProblemError(401, `${tokenRefusals[auth]} ${WHERE_TOKENS_GO[form]}`)
    : new ProblemError(403, 'The access token lacks the download scope. Use a token that has it.');
}

export const mayDownload = (auth: TokenAuth | TokenRefusal): auth is TokenAuth =>
  typeof auth !== 'string' && auth.permissions.has('download');

export function admit(auth: TokenAuth | TokenRefusal): TokenAuth {
  if (mayDownload(auth)) return auth;
  throw tokenDenial(auth, 'registry');
}
