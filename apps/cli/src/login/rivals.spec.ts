import { join } from 'node:path';
import { tempDir, writeFiles } from '@forkless/testing';
import { earlierClientLogins, rivalBlocks, rivalVariables } from './rivals';

const HOST = 'my-org.example.com';
const credentials = (token, host = HOST) => `credentials "${host}" { token = "${token}" }\n`;
const host = (url) =>
  `host "${HOST}" {\n  services = {\n    "login.v1" = { ports = [1, 2] }\n    "modules.v1" = "${url}"\n  }\n}\n`;
const written = host('http://here/') + credentials('new');
const stored = JSON.stringify({
  credentials: { 'other.example.com': { token: 'x' }, [HOST]: { token: 'old' } },
});

function rivals({ earlier = '', own = '', later = '' }) {
  const dir = writeFiles(tempDir(), { earlier, own: own + written, later });
  const files = ['earlier', 'own', 'later'].map((name) => join(dir, name));
  return rivalBlocks(written, files[1], files).map((sentence) => sentence.replace(`${dir}/`, ''));
}

it.each([
  credentials('old'),
  `disable_checkpoint = true\r\n"credentials"\t"${HOST}"\r\n{\r\n  # mine\r\n  token="old"\r\n}`,
  `credentials_helper "x" { args = ["a", "b"] }\ncredentials = { "${HOST}" = { token = "old" } }`,
  stored,
  JSON.stringify({ credentials: [{ [HOST]: [{ token: 'old' }] }] }),
  host('http://elsewhere/'),
])('names %j in a later file, and only there', (text) => {
  expect(rivals({ later: text })).toEqual([
    expect.stringMatching(/^later has .* my-org.example.com, which wins/),
  ]);
  expect(rivals({ earlier: text, own: `${text}\n` })).toEqual([]);
});

it.each([
  written,
  credentials('old', 'other.example.com'),
  `# ${credentials('old')}// ${credentials('old')}/*\n${credentials('old')}*/`,
  `credentials_helper "x" { args = ["credentials", "${HOST}", "token"] }`,
])('sees no rival in %j', (later) => {
  expect(rivals({ later })).toEqual([]);
});

it.each([HOST.toUpperCase(), `${HOST}:443`])('names a block for %s wherever it stands', (spelling) => {
  const text = credentials('old', spelling);
  expect(rivals({ earlier: text, own: text })).toEqual([
    expect.stringMatching(/^earlier .* at random/),
    expect.stringMatching(/^own .* at random/),
  ]);
});

it('names the variables that hold another token for the host', () => {
  const winners = { TF_TOKEN_my__org_example_com: '', 'TF_TOKEN_My-Org.example.com': 'old' };
  const others = { TF_TOKEN_MY__ORG_EXAMPLE_COM: 'new', TF_TOKEN_my_org_example_com: 'old' };
  expect(rivalVariables(written, { ...winners, ...others })).toEqual(Object.keys(winners));
});

it('knows the hosts for which terraform login stored a token', () => {
  const dir = writeFiles(tempDir(), { 'credentials.tfrc.json': stored, 'a.tfrc.json': stored });
  const files = ['a.tfrc.json', 'credentials.tfrc.json'].map((name) => join(dir, name));
  expect(earlierClientLogins(written, files)).toEqual([HOST]);
});
