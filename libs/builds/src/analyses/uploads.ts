import type { Database } from '@forkless/db';

const PART_BYTES = 2 ** 18;

/** In parts as it arrives, so that an API never holds the whole file. */
export async function writeUpload(
  db: Database,
  analysisId: string,
  upload: AsyncIterable<Uint8Array>,
): Promise<void> {
  const chunks: Uint8Array[] = [];
  let [written, received] = [0, 0];
  const write = async () => {
    const values = [analysisId, written, Buffer.concat(chunks.splice(0))];
    await db.pool.query(
      'INSERT INTO "UploadPart" ("analysisId", position, bytes) VALUES ($1, $2, $3)',
      values,
    );
    written = received;
  };
  for await (const chunk of upload) {
    chunks.push(chunk);
    if ((received += chunk.length) - written >= PART_BYTES) await write();
  }
  await write();
}

export async function readUpload(db: Database, analysisId: string): Promise<Buffer> {
  const { rows } = await db.pool.query<{ bytes: Buffer }>(
    'SELECT bytes FROM "UploadPart" WHERE "analysisId" = $1 ORDER BY position',
    [analysisId],
  );
  return Buffer.concat(rows.map(({ bytes }) => bytes));
}
