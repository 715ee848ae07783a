import { parseRuleFile } from '@forkless/catalog';
import { buildPackage, localPolicy } from '@forkless/pipeline';
import { compareReports, diffReports } from './compare-reports';

const upstream = { 'main.tf': 'locals {\n}\n', 'old.sh': 'old\n', 'logo.bin': '\0upstream' };
const files = new Map(
  Object.entries(upstream).map(([path, text]) => [path, { content: Buffer.from(text), executable: false }]),
);

/** The report of a build under one rule with these edits. */
async function reportOf(...edits) {
  const rules =
    edits.length > 0
      ? [{ definition: parseRuleFile(JSON.stringify({ id: 'ours', title: 'T', edits })) }]
      : [];
  const source = { files, date: '2024-01-01T00:00:00.000Z', commit: null };
  const built = await buildPackage({
    source,
    module: null,
    version: null,
    policy: localPolicy({ rules }),
    organization: null,
    host: null,
    controlsUrl: '',
  });
  if (!built.ok) throw built.refusal;
  return built.report;
}

const write = (file, write) => ({ match: { file }, write });
const added = write('new.sh', { text: 'new\n', executable: true });
const removed = { match: { file: 'old.sh' }, remove: null };
const logo = (base64) => write('logo.bin', { base64 });
const runnable = write('old.sh', { executable: true });

it.each([
  ['an added file', [], [added], '--- /dev/null\n+++ b/new.sh\n@@ -0,0 +1,1 @@\n+new\n', true],
  [
    'a file that is no longer added',
    [added],
    [],
    '--- a/new.sh\n+++ /dev/null\n@@ -1,1 +0,0 @@\n-new\n',
    undefined,
  ],
  ['a removed file', [], [removed], '--- a/old.sh\n+++ /dev/null\n@@ -1,1 +0,0 @@\n-old\n', undefined],
  [
    'a file that is no longer removed',
    [removed],
    [],
    '--- /dev/null\n+++ b/old.sh\n@@ -0,0 +1,1 @@\n+old\n',
    undefined,
  ],
  [
    'a binary file with other bytes',
    [logo('AAE=')],
    [logo('AAI=')],
    'Binary files a/logo.bin and b/logo.bin differ\n',
    undefined,
  ],
  [
    'an added binary file',
    [],
    [write('a.bin', { base64: 'AAE=' })],
    'Binary files /dev/null and b/a.bin differ\n',
    undefined,
  ],
  ['a file that becomes executable', [], [runnable], '--- a/old.sh\n+++ b/old.sh\n', true],
  ['a file that is no longer executable', [runnable], [], '--- a/old.sh\n+++ b/old.sh\n', false],
])('shows %s', async (_, before, after, unified, executable) => {
  const [was, will] = [await reportOf(...before), await reportOf(...after)];
  expect(diffReports(was, will)).toEqual([{ path: expect.any(String), unified, executable }]);
  expect(compareReports(was, will).files).toHaveLength(1);
  expect(compareReports(will, will).files).toEqual([]);
});
