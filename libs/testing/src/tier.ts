const TIERS = ['quick', 'database', 'tools', 'e2e'] as const;
type Tier = (typeof TIERS)[number];

const HOW_TO_JOIN = {
  database: 'name it *.db.spec.ts',
  tools: 'name it *.tools.spec.ts',
  e2e: 'move it to apps/e2e',
};

/** Set by jest.config.js. A script that uses these helpers outside Jest has none. */
export const currentTier = (globalThis as { forklessTier?: Tier }).forklessTier;

/** Fails a spec that uses more than its tier prepares, also on a machine where that happens to be installed. */
export function requireTier(needed: keyof typeof HOW_TO_JOIN): void {
  if (!currentTier || TIERS.indexOf(currentTier) >= TIERS.indexOf(needed)) return;
  throw new Error(
    `This spec is in the ${currentTier} tier, but needs the ${needed} tier: ${HOW_TO_JOIN[needed]}.`,
  );
}
