import { readFileSync } from 'node:fs';

const readJson = (name) => JSON.parse(readFileSync(new URL(name, import.meta.url), 'utf8'));
const aliases = Object.entries(readJson('tsconfig.base.json').compilerOptions.paths);

const common = {
  testEnvironment: 'node',
  moduleNameMapper: Object.fromEntries(aliases.map(([alias, [file]]) => [`^${alias}$`, `<rootDir>/${file}`])),
  modulePathIgnorePatterns: ['<rootDir>/dist', '<rootDir>/.tools', '<rootDir>/.nx', '/\\.next/'],
  transform: { '\\.(ts|m?js)$': '<rootDir>/tools/jest/transform.cjs' },
  transformIgnorePatterns: [],
};

export default {
  testTimeout: 180_000,
  maxWorkers: 2,
  projects: [
    {
      ...common,
      displayName: 'unit',
      testMatch: ['<rootDir>/{apps,libs,tools}/**/*.spec.ts'],
      testPathIgnorePatterns: ['/node_modules/', '<rootDir>/apps/e2e/', '\\.db\\.spec\\.ts$'],
    },
    {
      ...common,
      displayName: 'db',
      testMatch: ['<rootDir>/{apps,libs}/**/*.db.spec.ts'],
    },
    { ...common, displayName: 'e2e', testMatch: ['<rootDir>/apps/e2e/**/*.spec.ts'] },
  ],
};
