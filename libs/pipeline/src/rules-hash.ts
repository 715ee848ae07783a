import { sha256 } from '@forkless/artifact';
import type { ResolvedPolicy } from '@forkless/model';

/** JSON in which the order of an object's keys does not show. */
export function canonicalJson(value: unknown): string {
  return JSON.stringify(value, (_, item: unknown) =>
    item && typeof item === 'object' && !Array.isArray(item)
      ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1)))
      : item,
  );
}

/** The manifest's `posture.rules_hash`: what a download gets, whichever snapshot asked for it. */
export const rulesHash = ({ rules, controls, frameworks }: ResolvedPolicy): string =>
  sha256(canonicalJson({ rules, controls, frameworks })).slice(0, 16);
