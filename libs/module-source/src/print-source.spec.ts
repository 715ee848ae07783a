import fc from 'fast-check';
import { parseSource } from './parse-source';
import { printSource } from './print-source';

const printed = (text: string) => printSource(parseSource(text));

test.each([
  ['git::https://me:pw@example.com/a?ref=v1&sshkey=abc', 'git::https://example.com/a?ref=v1&sshkey=REDACTED'],
  ['https://me:p@ss@example.com/a.zip', 'https://example.com/a.zip'],
  ['git::ssh://git:pw@example.com:22/a', 'git::ssh://git@example.com:22/a'],
  [
    'https://h.io/a?sig=1&password=2&%74oken=3',
    'https://h.io/a?sig=REDACTED&password=REDACTED&%74oken=REDACTED',
  ],
  ['HTTP://token@example.com/a.zip', 'HTTP://example.com/a.zip'],
  [
    'https://h.io/a?X-Amz-Signature=1&v=2&token=3',
    'https://h.io/a?X-Amz-Signature=REDACTED&v=2&token=REDACTED',
  ],
])('%s is printed without its secrets', (text, expected) => expect(printed(text)).toBe(expected));

test.each(['./a', 'Acme/net/aws//x/', 'git@example.com:a.git?ref=v1', 'https://example.com/a@1.zip'])(
  '%s is printed as it was written',
  (text) => expect(printed(text)).toBe(text),
);

test('no password or token in a URL changes what is printed', () => {
  const secret = fc.string({ minLength: 1 }).map(encodeURIComponent);
  const property = fc.property(secret, secret, (password, token) => {
    expect(printed(`git::https://me:${password}@example.com/a//b?token=${token}&ref=v1`)).toBe(
      'git::https://example.com/a//b?token=REDACTED&ref=v1',
    );
  });
  fc.assert(property, { seed: 11, numRuns: 500 });
});
