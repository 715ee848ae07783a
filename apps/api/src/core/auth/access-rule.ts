import type { Access } from '@forkless/contracts';
import type { Permission } from '@forkless/model';
import type { Ticket } from './archive-tickets';
import type { LoginGrant } from './login-code.authenticator';
import type { Principal } from './principal';

/** Who may call a protocol route, and what its handler learns of the caller. */
interface ProtocolCallers {
  /** Everyone. Credentials are not even read. */
  anyone: null;
  /** An access token with the download scope. */
  'download-token': Principal<'organization' | 'token'>;
  /** Whoever holds an archive URL that this server signed. */
  'archive-ticket': Ticket;
  /** Whoever holds the one-time code of a `terraform login`, and its PKCE verifier. */
  'login-code': LoginGrant;
  /** The metrics token or, where none is set, this machine. */
  'metrics-reader': null;
}

/** The same for the admin API, whose rules the contract declares. */
interface AdminCallers extends Record<Permission, Principal<'organization'>> {
  public: Principal | null;
  token: Principal<'organization' | 'token'>;
  user: Principal<'user' | 'sessionId'>;
  operator: Principal<'user'>;
}

export type ProtocolAccess = keyof ProtocolCallers;

export type Admitted<A extends Access | ProtocolAccess> = (ProtocolCallers & AdminCallers)[A];

/** How the source line is written, which decides how the client signs in and what it shows of a refusal. */
export type SourceForm = 'registry' | 'url';

export interface AccessRule {
  readonly access: Access | ProtocolAccess;
  /** With `download-token`, it decides where a 401 says to put the token. The default is `registry`. */
  readonly form?: SourceForm;
}
