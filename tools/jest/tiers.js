/**
 * A spec belongs to the first tier whose pattern its path matches. `prepare` names the scripts of
 * package.json that `npm test` runs before the tier's specs.
 */
export const tiers = [
  { name: 'e2e', pattern: '/apps/e2e/', prepare: ['build', 'tools', 'tools:browser'] },
  { name: 'tools', pattern: '\\.tools\\.spec\\.ts$', prepare: ['generate', 'tools'] },
  { name: 'database', pattern: '\\.db\\.spec\\.ts$|/apps/api/', prepare: ['generate'] },
  { name: 'quick', pattern: '\\.spec\\.ts$', prepare: [] },
];

/** @param {string} path */
export const tierOf = (path) => tiers.find(({ pattern }) => new RegExp(pattern).test(path));
