import { catalogDigest } from '@forkless/catalog';
import { ENGINE_VERSION } from '@forkless/engine';
import { FORKLESS_VERSION } from '@forkless/settings';

/**
 * Names the code and data with which this process turns a spec into bytes. Another generator could give other bytes
 * for the same spec, so a build is run only by the generator that asked for it.
 */
export const ownGenerator = (): string =>
  `${FORKLESS_VERSION} engine ${ENGINE_VERSION} catalog ${catalogDigest().slice(0, 16)}`;
