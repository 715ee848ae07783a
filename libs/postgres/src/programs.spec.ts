import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { install } from './programs';

const dir = mkdtempSync(join(tmpdir(), 'forkless-'));
afterAll(() => rmSync(dir, { recursive: true }));
afterEach(() => jest.restoreAllMocks());

const tool = (name, ways) => {
  const file = join(dir, name);
  return install({
    what: 'The tool',
    ways: ways(file),
    find: () => (existsSync(file) ? file : undefined),
    byHand: 'get the-tool',
  });
};

it('says what it will run, and goes on to the next package manager when one fails', () => {
  const said = jest.spyOn(console, 'error').mockImplementation();
  const found = tool('a', (file) => [
    undefined,
    [['false'], ['touch', file]],
    [['touch', file]],
    [['rm', file]],
  ]);
  expect(existsSync(found)).toBe(true);
  expect(said.mock.calls.flat()).toEqual([
    `The tool is missing. Installing it with:\n  false\n  touch ${found}`,
    `The tool is missing. Installing it with:\n  touch ${found}`,
  ]);
});

it('prints the one line to run where there is no package manager', () => {
  expect(() => tool('b', () => [undefined])).toThrow(
    'The tool is missing. Install it, then try again:\n  get the-tool',
  );
});
