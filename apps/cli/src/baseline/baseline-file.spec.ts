import { join } from 'node:path';
import { tempDir, writeFiles } from '@forkless/testing';
import { readBaselineFile } from './baseline-file';
import { baseOf, fingerprint, updatedText, withBase } from './baseline-text';

const clean = `rules:
  # Data outlives the module
  - rule: keep
    params: { a: 1, b: 2 }
  - rule: tags
    modules: ['acme/*']
frameworks: [soc2] # for the audit
`;
const read = (text: string | Uint8Array) =>
  readBaselineFile(join(writeFiles(tempDir(), { 'b.yaml': text }), 'b.yaml'));

it.each([
  ['a BOM and CRLF', `\uFEFF${clean.replaceAll('\n', '\r\n')}`],
  ['CR', clean.replaceAll('\n', '\r')],
  ['other letter case and spacing', clean.replace('soc2', '" SOC2"').replace('keep', 'Keep ')],
  ['other key order', clean.replace('a: 1, b: 2', 'b: 2, a: 1')],
  ['JSON', JSON.stringify(read(clean).config, null, '\t')],
])('reads the same Baseline from a file with %s', (_form, text) => {
  expect(fingerprint(read(text).config)).toBe(fingerprint(read(clean).config));
});

it.each([
  [
    'a misspelt field',
    clean.replace('modules', 'module'),
    'b.yaml:6: rules.1.module: A Baseline has no such field',
  ],
  ['a wrong value', `${clean}own_host_only: sometimes\n`, 'b.yaml:8: own_host_only:'],
  ['a repeated key', `${clean}rules: []\n`, 'b.yaml:8: This is not valid YAML'],
  ['a bare glob', clean.replace("'acme/*'", '*/eks/aws'), 'Put quotes around a glob'],
  [
    'a bare range',
    `${clean}allowed_modules:\n  - versions: >= 7\n`,
    'Put quotes around a version constraint',
  ],
  [
    'a range that reads as a tag',
    'rules:\n  - rule: keep\n    versions: != 7.0.0\n',
    'b.yaml:3: This is not valid YAML',
  ],
  [
    'a number for a range',
    'rules:\n  - rule: keep\n    versions: 7.10\n',
    'b.yaml:3: rules.0.versions: Write the constraint as text',
  ],
  ['a bare id', 'rules:\n  - keep\n', 'b.yaml:2: rules.0: Write each entry as "- rule: ID"'],
  ['no list', 'rules: []\nframeworks: soc2\n', 'b.yaml:2: frameworks: Give a list'],
  ['a no-break space', 'rules:\n  - rule:\u00A0keep\n', 'b.yaml:2 (which holds a no-break space)'],
  ['nothing', '', 'holds no Baseline'],
  ['UTF-16', Buffer.from(`\uFEFF${clean}`, 'utf16le'), 'Save it as UTF-8'],
])('says where a file has %s', (_fault, text, message) => {
  expect(() => read(text)).toThrow(message);
});

it('keeps the comments of what a pull does not change', () => {
  const { document, config } = read(clean);
  const pulled = { ...config, rules: [config.rules[0]!, { rule: 'new' }] };
  const text = withBase(updatedText(document, pulled), pulled);
  expect(read(text).config).toEqual(pulled);
  expect(text).toMatch(/# Data outlives the module[^]*# for the audit/);
  expect(baseOf(text)).toBe(fingerprint(pulled));
  expect(baseOf(text)).not.toBe(fingerprint(config));
});
