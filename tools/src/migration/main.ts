import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { cleanUp } from '@forkless/testing';
import { currentSchema, migratedSchema, schemaDiff, snapshotFile } from './schema-diff';

const name = process.argv[2] ?? '';
if (!/^[a-z0-9_]+$/.test(name)) {
  console.error('Usage: npm run migration -- snake_case_name');
  process.exit(2);
}

const schema = currentSchema();
const sql = await schemaDiff(migratedSchema(), schema).finally(cleanUp);
if (/^(?!--)\S/m.test(sql)) {
  const numbers = readdirSync('prisma/migrations').map((entry) => parseInt(entry) || 0);
  const folder = `prisma/migrations/${String(Math.max(...numbers) + 1).padStart(4, '0')}_${name}`;
  mkdirSync(folder);
  writeFileSync(`${folder}/migration.sql`, sql);
  console.log(`Wrote ${folder}/migration.sql`);
} else {
  console.log('The schema needs no migration.');
}
writeFileSync(snapshotFile, schema);
process.exit(0);
