import { readFileSync } from 'node:fs';

const readJson = (name) => JSON.parse(readFileSync(new URL(name, import.meta.url), 'utf8'));
const aliases = Object.entries(readJson('tsconfig.base.json').compilerOptions.paths);

export default {
  testMatch: ['<rootDir>/{apps,libs,tools}/**/*.spec.ts'],
  testEnvironment: '<rootDir>/tools/jest/environment.cjs',
  testSequencer: '<rootDir>/tools/jest/sequencer.cjs',
  testTimeout: 180_000,
  moduleNameMapper: Object.fromEntries(aliases.map(([alias, [file]]) => [`^${alias}$`, `<rootDir>/${file}`])),
  modulePathIgnorePatterns: ['<rootDir>/dist', '<rootDir>/.tools', '<rootDir>/.nx', '/\\.next/'],
  transform: { '\\.(ts|m?js)$': '<rootDir>/tools/jest/transform.cjs' },
  transformIgnorePatterns: [],
  maxWorkers: 2,
  workerIdleMemoryLimit: '1GB',
};
