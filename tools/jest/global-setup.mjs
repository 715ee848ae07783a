import { tsImport } from 'tsx/esm/api';

export default async function globalSetup() {
  // Jest does not resolve the @forkless/* names here.
  const { sharePostgres } = await tsImport('../../libs/testing/src/database.ts', import.meta.url);
  await sharePostgres();
}
