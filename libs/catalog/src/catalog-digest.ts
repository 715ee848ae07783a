import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { installPath } from '@forkless/settings';
import { COMPILED_CONTROLS } from './controls/built-in-controls';
import { frameworkFiles } from './controls/built-in-frameworks';
import { TWINS } from './controls/twins';
import { once } from './once';
import { providerSchemasDigest } from './provider-schemas/provider-schemas';

/** Of the data that a worker looks up during a build. Rules are left out, since a build is given their definitions. */
export const catalogDigest = once((): string => {
  const hash = createHash('sha256').update(providerSchemasDigest());
  for (const file of [installPath(COMPILED_CONTROLS), installPath(TWINS), ...frameworkFiles()])
    hash.update(readFileSync(file));
  return hash.digest('hex');
});
