import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { tiers } from './tools/jest/tiers.js';

const readJson = (name) => JSON.parse(readFileSync(new URL(name, import.meta.url), 'utf8'));
const aliases = Object.entries(readJson('tsconfig.base.json').compilerOptions.paths);

const swcOptions = {
  swcrc: false,
  jsc: {
    target: 'es2022',
    parser: { syntax: 'typescript', decorators: true },
    transform: { legacyDecorator: true, decoratorMetadata: true },
  },
};

const everyTier = {
  roots: ['<rootDir>/apps', '<rootDir>/libs', '<rootDir>/tools'],
  testEnvironment: '<rootDir>/tools/jest/environment.cjs',
  runtime: '<rootDir>/tools/jest/runtime.cjs',
  moduleNameMapper: Object.fromEntries(aliases.map(([alias, [file]]) => [`^${alias}$`, `<rootDir>/${file}`])),
  modulePathIgnorePatterns: ['/\\.next/'],
  transform: { '\\.ts$': ['@swc/jest', swcOptions] },
};

const withPostgres = {
  globalSetup: '<rootDir>/tools/jest/global-setup.mjs',
  globalTeardown: '<rootDir>/tools/jest/global-teardown.mjs',
};

export default {
  projects: tiers.map(({ name, pattern }, index) => ({
    ...everyTier,
    ...(name !== 'quick' && withPostgres),
    displayName: name,
    globals: { forklessTier: name },
    testRegex: `^(?=.*(${pattern})).*\\.spec\\.ts$`,
    testPathIgnorePatterns: tiers.slice(0, index).map((earlier) => earlier.pattern),
  })),
  testSequencer: '<rootDir>/tools/jest/sequencer.cjs',
  testTimeout: 180_000,
  // One more than there are cores, since suites often wait for a timeout or a server.
  maxWorkers: Math.min(availableParallelism() + 1, 8),
  workerIdleMemoryLimit: '1GB',
};
