import { sha256 } from '@forkless/artifact';
import { builtInControls, builtInFrameworks, providerSchemasDigest } from '@forkless/catalog';
import { ENGINE_VERSION } from '@forkless/engine';
import { FORKLESS_VERSION } from '@forkless/settings';

let own: string | undefined;

/**
 * Names the code and data with which this process turns a spec into bytes. Another generator could give other bytes
 * for the same spec, so a build is run only by the generator that asked for it. Rules are not part of it: a spec
 * carries their definitions.
 */
export function ownGenerator(): string {
  if (own) return own;
  const catalog = [[...builtInControls()], [...builtInFrameworks()], providerSchemasDigest()];
  own = `${FORKLESS_VERSION} engine ${ENGINE_VERSION} catalog ${sha256(JSON.stringify(catalog)).slice(0, 16)}`;
  return own;
}
