import { dirname } from 'node:path';

/** What every project's tests depend on, besides the project and those that it imports. */
const HARNESS = ['jest.config.js', 'tools/jest/*', 'tools/bootstrap/*', 'prisma/**/*'];

/** @param {string} root */
const testTarget = (root) => ({
  command: `npm test -- --passWithNoTests ${root}/`,
  inputs: ['default', '^default', ...HARNESS.map((path) => `{workspaceRoot}/${path}`)],
  // Jest uses every core itself, and two runs must not build at once.
  parallelism: false,
});

/** Gives every Nx project a `test` target. */
export const createNodes = [
  '{apps/*,libs/*,tools}/project.json',
  /** @param {string[]} files */
  (files) =>
    files.map((file) => [
      file,
      { projects: { [dirname(file)]: { targets: { test: testTarget(dirname(file)) } } } },
    ]),
];
