import type { Database, Prisma } from '@forkless/db';

const PART_BYTES = 2 ** 19;

export async function writeUpload(
  tx: Prisma.TransactionClient,
  analysisId: string,
  bytes: Uint8Array,
): Promise<void> {
  for (let position = 0; position < bytes.length; position += PART_BYTES) {
    await tx.$executeRaw`
      INSERT INTO "UploadPart" ("analysisId", position, bytes)
      VALUES (${analysisId}::uuid, ${position}, ${bytes.subarray(position, position + PART_BYTES)})`;
  }
}

export async function readUpload(db: Database, analysisId: string): Promise<Buffer> {
  const { rows } = await db.pool.query<{ bytes: Buffer }>(
    'SELECT bytes FROM "UploadPart" WHERE "analysisId" = $1 ORDER BY position',
    [analysisId],
  );
  return Buffer.concat(rows.map(({ bytes }) => bytes));
}
