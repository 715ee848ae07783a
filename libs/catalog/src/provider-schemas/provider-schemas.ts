import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { ProviderSchemas } from '@forkless/engine';
import { installPath } from '@forkless/settings';
import { once } from '../once';
import { awsKnowledge } from '../provider-knowledge/aws';
import { decodeExtract, type SchemaExtract } from './extract-format';

export const schemaProviders = ['aws', 'azurerm', 'google', 'kubernetes'] as const;

export function extractPath(provider: string): string {
  return installPath('libs/catalog/data', 'provider-schemas', `${provider}.json`);
}

function readExtract(provider: string): SchemaExtract {
  return JSON.parse(readFileSync(extractPath(provider), 'utf8')) as SchemaExtract;
}

/** A provider's file is read when one of its types is first asked for. */
export const providerSchemas = once((): ProviderSchemas => {
  const lookUps = new Map(
    schemaProviders.map((name) => [`${name}_`, once(() => decodeExtract(readExtract(name)))]),
  );
  const lookUpFor = (type: string) => lookUps.get(type.slice(0, type.indexOf('_') + 1));
  return {
    resource: (type) => lookUpFor(type)?.()(type),
    covers: (type) => lookUpFor(type) !== undefined,
    knowledge: awsKnowledge,
  };
});

/** Belongs in a build's key: other schemas can make the same rule write other code. */
export const providerSchemasDigest = once((): string => {
  const hash = createHash('sha256');
  for (const name of schemaProviders) hash.update(readFileSync(extractPath(name)));
  return hash.digest('hex');
});
