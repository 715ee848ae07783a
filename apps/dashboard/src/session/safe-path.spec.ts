import fc from 'fast-check';
import { safePath } from './safe-path';

const SITE = 'https://dashboard.example';

it.each([
  '/',
  '/orgs/acme/builds?status=failed',
  '/login/authorize?redirect_uri=http%3A%2F%2Flocalhost%3A10000%2Flogin',
])('keeps %s', (path) => expect(safePath(path)).toBe(path));

it.each([
  undefined,
  ['/a', '/b'],
  '',
  'orgs',
  'https://other.example/',
  '//other.example',
  '/\\other.example',
  '/\t/other.example',
  '/.//other.example',
  'javascript:void 0',
])('sends %j to the start', (wanted) => expect(safePath(wanted)).toBe('/'));

it('never leaves the site', () => {
  const piece = fc.constantFrom(
    '/',
    '\\',
    '.',
    '..',
    '%2e',
    '%2f',
    '\t',
    '\n',
    '@',
    ':',
    '?',
    '#',
    'other.example',
  );
  fc.assert(
    fc.property(fc.array(piece), (pieces) => new URL(safePath(`/${pieces.join('')}`), SITE).origin === SITE),
    { seed: 1, numRuns: 3000 },
  );
});
