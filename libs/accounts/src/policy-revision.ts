import type { Prisma } from '@forkless/db';

/** Tells every API that what the organization downloads has changed. It also locks its row until the transaction ends. */
export async function raiseRevision(tx: Prisma.TransactionClient, organizationId: string): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO "Baseline" (id, "organizationId", revision) VALUES (gen_random_uuid(), ${organizationId}::uuid, 1)
    ON CONFLICT ("organizationId") DO UPDATE SET revision = "Baseline".revision + 1`;
}
