import { existsSync, lstatSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { tempDir, writeFiles } from '@forkless/testing';
import fc from 'fast-check';
import { ClientFiles } from './client-files';
import { cliConfigLines, needsHostBlocks, netrcLines } from './client-settings';
import { withoutSection, withSection } from './managed-section';

const url = 'https://registry.example.com';

it('takes out exactly what it put in, whatever else the file holds', () => {
  const text = fc.string({ unit: fc.constantFrom('\n', '\r\n', '# END', 'machine a', ' ', 'é') });
  fc.assert(
    fc.property(text, (own) => {
      const other = withSection(own, `${url}:8443`, ['other'], 'first');
      expect(withoutSection(withSection(other, url, ['a', 'b'], 'first'), url, 'file')).toBe(other);
      // A section at the end needs a line of its own.
      const rest = withoutSection(withSection(other, url, ['a', 'b'], 'last'), url, 'file');
      expect(other.endsWith('\n') ? rest : rest.replace(/\r?\n$/, '')).toBe(other);
    }),
    { seed: 7 },
  );
});

it('writes no file when one has a section without its end', () => {
  const dir = writeFiles(tempDir(), { netrc: `# BEGIN forkless login ${url}\nmachine mine\n` });
  const files = new ClientFiles();
  files.add(join(dir, 'tfrc'), url, ['a'], 'last');
  expect(() => files.add(join(dir, 'netrc'), url, ['a'], 'first')).toThrow('Put that line back');
  expect(existsSync(join(dir, 'tfrc'))).toBe(false);
});

it('writes through a link, as dotfile managers make them', () => {
  const dir = writeFiles(tempDir(), { kept: 'machine mine\n' });
  symlinkSync(join(dir, 'kept'), join(dir, 'netrc'));
  const files = new ClientFiles();
  files.add(join(dir, 'netrc'), url, ['machine new'], 'first');
  files.write([]);
  expect(lstatSync(join(dir, 'netrc')).isSymbolicLink()).toBe(true);
  expect(readFileSync(join(dir, 'kept'), 'utf8')).toMatch(/machine new\n.*\nmachine mine\n$/);
});

it.each([
  [url, false],
  ['https://example.com', false],
  ['https://notexample.com', true],
  ['https://registry.example.com:8443', true],
  ['http://registry.example.com', true],
])('knows whether %s needs host blocks', (server, needed) => {
  expect(needsHostBlocks(server, 'example.com')).toBe(needed);
});

it('writes credentials alone for a server that clients can find', () => {
  const access = {
    url,
    token: 't',
    org: 'acme',
    hosts: [{ label: 'registry', hostname: 'registry.example.com' }],
  };
  expect(cliConfigLines(access, { hostBlocks: false, mirror: false })).toEqual([
    'credentials "registry.example.com" { token = "t" }',
  ]);
  expect(netrcLines(access)).toEqual(['machine registry.example.com login forkless password t']);
  expect(() => netrcLines({ ...access, hosts: [{ label: 'a', hostname: 'a\ndefault' }] })).toThrow(
    'no host name',
  );
});
