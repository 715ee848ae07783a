import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { parseRuleFile } from '@forkless/catalog';
import { buildPackage, localPolicy } from '@forkless/pipeline';

const page = readFileSync('docs/engine.md', 'utf8');
const codeBlock = (language) => new RegExp(`\`\`\`${language}\n([^\`]*)\`\`\``).exec(page)![1];

/** Builds as `forkless patch --rule-file` does. */
async function patch(files) {
  const built = await buildPackage({
    source: { files, date: '2026-01-01T00:00:00.000Z', commit: null },
    module: null,
    version: null,
    policy: localPolicy({
      rules: [{ definition: parseRuleFile(codeBlock('yaml')), definedBy: 'organization' }],
    }),
    organization: null,
    host: null,
    controlsUrl: 'http://127.0.0.1/controls',
    modules: undefined, // The example calls no other module.
  });
  if (!built.ok) throw built.refusal;
  return built;
}

const example = new Map([['main.tf', { content: Buffer.from(codeBlock('hcl')), executable: false }]]);

it('gives the diff and the manifest entry that the page shows', async () => {
  const { report, manifest } = await patch(example);
  // Prettier takes the space off a diff's empty context lines.
  expect(report.files.map(({ unified }) => unified.replace(/^ $/gm, ''))).toEqual([codeBlock('diff')]);
  expect(manifest.operational_rules).toEqual([JSON.parse(codeBlock('json'))]);
});

it('finds the rule already satisfied in its own result', async () => {
  const { manifest } = await patch((await patch(example)).files);
  expect(manifest.operational_rules).toMatchObject([{ outcome: 'already_satisfied' }]);
});

it('names only folders that exist', () => {
  const folders = page.match(/(?<=`)libs\/[^`]+/g)!;
  expect(folders.filter((folder) => !existsSync(folder))).toEqual([]);
});

it('names only functions that their folders export', () => {
  const exports = (folder, name) =>
    readdirSync(folder, { recursive: true })
      .filter((file) => file.endsWith('.ts'))
      .some((file) =>
        new RegExp(`^export (async function|function|class|const) ${name}\\b`, 'm').test(
          readFileSync(`${folder}/${file}`, 'utf8'),
        ),
      );
  const named = [...page.matchAll(/`(\w+)`\s\(`(libs\/[^`]+)`\)/g)];
  expect(named.length).toBeGreaterThan(10);
  expect(named.filter(([, name, folder]) => !exports(folder, name)).map(([text]) => text)).toEqual([]);
});
