import fc from 'fast-check';
import semver from 'semver';
import {
  exactVersion,
  isConstraint,
  namedVersion,
  newestMatching,
  sortVersions,
  unknownVersion,
} from './versions';

const versions = ['0.9.0', '1.0.0', '1.2.0', '1.2.9', '1.10.0', '2.0.0', '2.1.0-beta.1'];

test.each([
  [null, '2.0.0'],
  ['1.2.0', '1.2.0'],
  ['= v1.2', '1.2.0'],
  ['~> 1.2', '1.10.0'],
  ['~>1.2.0', '1.2.9'],
  ['~> 1', '2.0.0'],
  ['>= 1.0, < 1.10, != 1.2.9', '1.2.0'],
  ['<= 1', '1.0.0'],
  ['> 2.0.0', undefined],
  ['>= 2.1.0-beta.1', undefined],
  ['2.1.0-beta.1', '2.1.0-beta.1'],
])('%s selects %s', (constraint, expected) => {
  expect(newestMatching(versions, constraint)).toBe(expected);
});

test.each(['', '^1.0', '1.x', '>= 1 < 2', '1.0,', '~ 1', `${'>= 1, '.repeat(100)}1`])(
  '%j is no constraint',
  (text) => {
    expect(isConstraint(text)).toBe(false);
  },
);

test('an exact version loses its v, and nothing else passes for one', () => {
  expect(['v1.2.3', ' 1.2.3-rc.1 ', 'V1.0.0'].map(exactVersion)).toEqual(['1.2.3', '1.2.3-rc.1', '1.0.0']);
  for (const text of ['1.2', '=1.2.3', 'vv1.2.3', '~> 1.2.3', '--help', '1.2.3/../x', 'latest']) {
    expect(exactVersion(text)).toBeUndefined();
  }
});

test('a short version names the release with zeros', () => {
  expect(['v1.2', ' 1 ', '0.0', '1.2.3'].map(namedVersion)).toEqual(['1.2.0', '1.0.0', '0.0.0', '1.2.3']);
  for (const text of ['1.', '1.02', '1.2-rc.1', '20240101', '~> 1.2'])
    expect(namedVersion(text)).toBeUndefined();
});

test('versions sort by number, newest first', () => {
  expect(sortVersions([...versions, '1.0.0'])).toEqual(versions.toReversed());
});

test('an unknown version is answered with the nearest', () => {
  expect(unknownVersion('a/b/c', '1.2.10', versions).message).toBe(
    'a/b/c has no version 1.2.10. The nearest is 1.2.9, and the latest is 2.0.0.',
  );
  expect(unknownVersion('a/b/c', '0.1.0', versions).message).toContain('nearest is 0.9.0');
  expect(unknownVersion('a/b/c', null, ['1.0.0-rc.1']).message).toContain('only pre-releases');
});

test('any versions sort, and give their latest, as semver has it', () => {
  const number = fc.constantFrom('0', '1', '2', '10', '1000000000000000');
  const version = fc
    .tuple(
      number,
      number,
      fc.constantFrom('0', '1'),
      fc.constantFrom('', '-1', '-rc.2', '-rc.10'),
      fc.constantFrom('', '+a', '+2'),
    )
    .map(([major, minor, patch, pre, build]) => `${major}.${minor}.${patch}${pre}${build}`);
  fc.assert(
    fc.property(fc.uniqueArray(version, { maxLength: 200, size: 'max' }), (list) => {
      const sorted = semver.rsort([...list]);
      expect(sortVersions(list)).toEqual(sorted);
      expect(newestMatching(list, null)).toBe(sorted.find((one) => !semver.prerelease(one)));
      expect(newestMatching(list, '~> 1.1')).toBe(sorted.find((one) => semver.satisfies(one, '^1.1.0')));
    }),
    { seed: 1, numRuns: 20 },
  );
});
