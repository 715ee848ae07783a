// Regenerates libs/catalog/data/provider-schemas from the providers that `npm test` installs.
// Usage: npx tsx tools/src/provider-schemas/main.ts
import { writeFileSync } from 'node:fs';
import { encodeExtract, extractPath, schemaProviders } from '@forkless/catalog';
import { cleanUp, workspace } from '@forkless/testing';
import { toSchemaBody, type ClientBlock } from './to-schema-body';

interface SchemaReport {
  readonly provider_schemas: Record<string, { resource_schemas: Record<string, { block: ClientBlock }> }>;
}

interface VersionReport {
  readonly provider_selections: Record<string, string>;
}

const client = workspace('terraform', {
  files: { 'main.tf': schemaProviders.map((name) => `provider "${name}" {}\n`).join('') },
});
await client.ok('init');
const schemas = JSON.parse((await client.ok('providers', 'schema', '-json')).stdout) as SchemaReport;
const versions = JSON.parse((await client.ok('version', '-json')).stdout) as VersionReport;

for (const name of schemaProviders) {
  const address = `registry.terraform.io/hashicorp/${name}`;
  const resources = schemas.provider_schemas[address]?.resource_schemas;
  const version = versions.provider_selections[address];
  if (!resources || !version) throw new Error(`Terraform reported no schema for ${address}.`);
  const types = Object.entries(resources).map(([type, { block }]) => [type, toSchemaBody(block)] as const);
  const extract = encodeExtract(version, Object.fromEntries(types));
  writeFileSync(extractPath(name), `${JSON.stringify(extract, null, '\t')}\n`);
  console.log(`${name} ${version}: ${types.length} resource types`);
}
await cleanUp();
