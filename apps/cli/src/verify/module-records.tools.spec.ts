import { clients, workspace } from '@forkless/testing';
import { installedCalls } from './installed-calls';
import { readModuleRecords } from './module-records';

const call = (name, source) => `module "${name}" {\n  source = "${source}"\n}\n`;
const modulesJson = (list, entries) => ({
  '.terraform/modules/modules.json': `{"${list}": [${entries.join(',')}]}`,
});

describe.each(clients)('%s', (client) => {
  it('loads the folder that we read from modules.json, however its fields are spelled', async () => {
    const spellings = [
      '"Dir": "a", "dir": "b"',
      '"dir": "b", "Dir": "a"',
      '"Dir": "a", "dir": "a", "Dir": "b"',
      '"Dir": "b", "DIR": "b", "Dir": "a"',
      '"Dir": "a", "\\u0064ir" : "b"',
      '"Dir": "b", "dir": null',
      '"Dir": "b", "d\u0131r": "a", "D\u0130R": "a", "Dir ": "a"',
      '"Dir": "b", "x": {"Dir": "a"}, "y": "\\"Dir\\": \\"a\\"", "__proto__": {"Dir": "a"}',
    ];
    const names = spellings.map((_, index) => `m${index}`);
    // Go takes the Kelvin sign for a K, and the long s for an s.
    const entries = names.map((name, i) => `{"\u212Aey": "${name}", "\u017Fource": "./a", ${spellings[i]}}`);
    const ws = workspace(client, {
      files: {
        'main.tf': `${names.map((name) => call(name, './a')).join('')}
          output "loaded" { value = [${names.map((name) => `module.${name}.dir`).join()}] }`,
        'a/main.tf': 'output "dir" { value = "a" }',
        'b/main.tf': 'output "dir" { value = "b" }',
        ...modulesJson('module\u017F', [...entries, 'null']),
      },
    });
    await ws.ok('apply', '-auto-approve');
    const loaded = JSON.parse((await ws.ok('output', '-json', 'loaded')).stdout);

    const { records } = readModuleRecords(ws.dir);
    expect(loaded.join('')).toBe('bababbbb');
    expect(names.map((name) => records.get(name)?.Dir)).toEqual(loaded);
  });

  it('takes the same sources for unchanged as we do', async () => {
    const registry = client === 'tofu' ? 'registry.opentofu.org' : 'registry.terraform.io';
    const recordedAs = Object.entries({
      'Acme/net/aws': `${registry}/Acme/net/aws`,
      'ACME.example.com:443/acme/net/aws//x/../a/': 'acme.example.com/acme/net/aws//a',
      'https://example.com/a/b/c//./a?version=1.0.0&b=c': 'https://example.com/a/b/c//a?version=1.0.0&b=c',
      'github.com/acme/net?ref=v1': 'git::https://github.com/acme/net.git?ref=v1',
      'github.com/acme/net/a': 'git::https://github.com/acme/net.git//a',
      'git@example.com:acme/net.git//a?ref=x/y&depth=1':
        'git::ssh://git@example.com/acme/net.git//a?depth=1&ref=x%2Fy',
      'git::git@example.com:acme/my net': 'git::ssh://git@example.com/acme/my%20net',
      'bucket.s3-eu-west-1.amazonaws.com/net.zip': 's3::https://s3-eu-west-1.amazonaws.com/bucket/net.zip',
      'www.googleapis.com/storage/v1/b/net.zip': 'gcs::https://www.googleapis.com/storage/v1/b/net.zip',
      '/srv/modules/net': 'file:///srv/modules/net',
    }).map(([written, Source], index) => {
      const Dir = `.terraform/modules/m${index}${/\/\/a\b/.test(Source) ? '/a' : ''}`;
      return { written, record: { Key: `m${index}`, Source, Dir } };
    });
    const entries = recordedAs.map(({ record }) => JSON.stringify(record));
    const ws = workspace(client, {
      files: {
        'main.tf': recordedAs.map(({ written, record }) => call(record.Key, written)).join(''),
        ...Object.fromEntries(recordedAs.map(({ record }) => [`${record.Dir}/main.tf`, ''])),
        ...modulesJson('Modules', entries),
      },
    });
    await ws.ok('validate');
    expect(installedCalls(ws.dir)).toMatchObject(recordedAs.map(() => ({ installed: true, findings: [] })));
  });
});
