import type { Prisma } from '@forkless/db';
import type { AuditAction } from '@forkless/model';

export interface Actor {
  /** `user` also for a personal token; `token` is a service token; `operator` is the command line. */
  readonly type: 'user' | 'token' | 'operator' | 'system';
  readonly id: string | null;
  /** An email address or a token's name, as it was at the time. */
  readonly name: string;
}

export interface Auditable {
  readonly actor: Actor;
  readonly organization?: { readonly id: string } | null;
  readonly token?: { readonly id: string } | null;
  readonly ip?: string;
}

export const commandLine: Auditable = { actor: { type: 'operator', id: null, name: 'forkless admin' } };

/** Records a change in the transaction that makes it. `target` names the object. */
export async function audit(
  tx: Prisma.TransactionClient,
  { actor, organization, token, ip }: Auditable,
  action: AuditAction,
  target: string,
  details: object = {},
): Promise<void> {
  await tx.auditEvent.create({
    data: {
      organizationId: organization?.id,
      actorType: actor.type,
      actorId: actor.id,
      actorName: actor.name,
      tokenId: token?.id,
      ip,
      action,
      target,
      details,
    },
  });
}
