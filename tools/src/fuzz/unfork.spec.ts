import fc from 'fast-check';
import { unforkProperties } from './unfork-properties';

it.each(Object.entries(unforkProperties))('%s', (_, property) =>
  fc.assert(property, { seed: 15, numRuns: 100 }),
);
