import type { Actor } from '@forkless/accounts';
import type { Permission } from '@forkless/model';

interface Person {
  readonly id: string;
  readonly email: string;
  readonly isOperator: boolean;
}

interface TokenInfo {
  readonly id: string;
  readonly name: string;

  readonly expiresAt: Date | null;
}

/** Someone acting within one organization, by session or by token. */
export interface OrgAuth {
  readonly actor: Actor;
  readonly organization: { readonly id: string; readonly slug: string };
  /** What the role and, for a token, its scopes both allow. */
  readonly permissions: ReadonlySet<Permission>;
  /** Null for a service token. */
  readonly user: Person | null;
  /** Whose role bounds the permissions: the user, or a service token's maker. */
  readonly personId: string;
  readonly token: TokenInfo | null;
  readonly ip?: string;
}

export interface TokenAuth extends OrgAuth {
  readonly token: TokenInfo;
}

/** A person signed in to the dashboard. */
export interface UserAuth {
  readonly actor: Actor;
  readonly user: Person;
  readonly sessionId: string;
  readonly token: null;
  readonly ip?: string;
}

export type Caller = TokenAuth | UserAuth;

export const actorOf = ({ id, email }: Pick<Person, 'id' | 'email'>): Actor => ({
  type: 'user',
  id,
  name: email,
});
