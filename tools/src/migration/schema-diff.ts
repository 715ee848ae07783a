import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { installPath } from '@forkless/settings';
import { emptyDatabase } from '@forkless/testing';
import { PrismaPg } from '@prisma/adapter-pg';
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils';
import type { DiffTarget, SchemaEngine } from '@prisma/schema-engine-wasm';

interface Bindings {
  SchemaEngine: typeof SchemaEngine;
  __wbg_set_wasm(exports: unknown): void;
}
declare const WebAssembly: {
  instantiate(
    bytes: Buffer,
    imports: object,
  ): Promise<{ instance: { exports: { __wbindgen_start?(): void } } }>;
};

/** The schema as the newest migration left it. */
export const snapshotFile = installPath('prisma/migrations/schema.snapshot');

export const migratedSchema = (): string =>
  existsSync(snapshotFile) ? readFileSync(snapshotFile, 'utf8') : '';

export function currentSchema(): string {
  return readdirSync(installPath('prisma/schema'))
    .sort()
    .map((name) => readFileSync(installPath('prisma/schema', name), 'utf8'))
    .join('\n');
}

/** Prisma's own diff, from its WASM build, since the native one comes from outside npm. */
export async function schemaDiff(from: string, to: string): Promise<string> {
  const bindings = (await import('@prisma/schema-engine-wasm/schema_engine_bg')) as unknown as Bindings;
  const wasm = readFileSync(installPath('node_modules/@prisma/schema-engine-wasm/schema_engine_bg.wasm'));
  const { instance } = await WebAssembly.instantiate(wasm, { './schema_engine_bg.js': bindings });
  bindings.__wbg_set_wasm(instance.exports);
  instance.exports.__wbindgen_start?.();

  const adapter = bindMigrationAwareSqlAdapterFactory(
    new PrismaPg({ connectionString: await emptyDatabase() }),
  );
  const engine = await bindings.SchemaEngine.new(
    { datamodels: [['schema.prisma', to]] },
    () => undefined,
    adapter,
  );
  const target = (content: string): DiffTarget =>
    content ? { tag: 'schemaDatamodel', files: [{ path: 'schema.prisma', content }] } : { tag: 'empty' };
  const { stdout } = await engine.diff({
    from: target(from),
    to: target(to),
    script: true,
    exitCode: null,
    filters: { externalTables: [], externalEnums: [] },
  });
  return stdout ?? '';
}
