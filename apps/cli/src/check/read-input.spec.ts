import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { inspect } from 'node:util';
import { tempDir, writeFiles } from '@forkless/testing';
import { planJson } from './fixtures/plans';
import { readInput as readInputOf } from './read-input';

const readInput = (file: string, stdin?: Readable) => readInputOf(file, tempDir(), stdin);
const ADDRESS = 'aws_ebs_volume.v["Zoë"]';
const plan = planJson([{ address: ADDRESS, values: { password: 'hunter2' } }]);
const saved = (content: string | Uint8Array) => join(writeFiles(tempDir(), { tfplan: content }), 'tfplan');
const utf16 = Buffer.from(`\uFEFF${plan}\r\n`, 'utf16le');

it.each([
  ['UTF-8', plan],
  [
    'UTF-8 with a BOM and CRLF',
    `\uFEFF${JSON.stringify(JSON.parse(plan), null, 2).replaceAll('\n', '\r\n')}`,
  ],
  ["PowerShell's UTF-16", utf16],
  ['big-endian UTF-16', Buffer.from(utf16).swap16()],
])('reads a plan in %s, from a file and from standard input', async (_, content) => {
  const bytes = Buffer.from(content);
  const oneByOne = Readable.from([...bytes].map((byte) => Buffer.of(byte)));
  for (const read of [await readInput(saved(content)), await readInput('-', oneByOne)])
    expect(read.resources).toMatchObject([{ address: ADDRESS }]);
});

it.each([
  ['a binary plan', 'PK\x03\x04hunter2', /binary plan file.*`terraform show -json \S+tfplan > plan.json`/],
  [
    'an encrypted plan',
    '{"meta":{},"encrypted_data":"hunter2","encryption_version":"v0"}',
    /encrypted.*`tofu show -json \S+tfplan > plan.json`/,
  ],
  ['nothing', ' \n', /is empty/],
  [
    "a plan's log",
    '{"@level":"info","x":"hunter2"}\n{"@level":"info"}\n',
    /the log that `plan -json` prints/,
  ],
  ["a plan's text", 'Terraform will perform: hunter2', /does not start as JSON/],
  ['a plan that was cut off', plan.slice(0, plan.indexOf('hunter2') + 7), /cut off/],
  ['a fault beside a secret', plan.replace('"hunter2"', 'hunter2'), /not valid JSON/],
  ['other bytes', Buffer.from('hunter2\xff', 'latin1'), /neither UTF-8 nor UTF-16/],
  ['other JSON', '{"name":"hunter2"}', /show -json/],
  ['a JSON string', '"hunter2"', /show -json/],
  ['null', 'null', /show -json/],
  ['a state file', '{"version":4,"lineage":"hunter2","serial":1,"resources":[]}', /show -json/],
])('refuses %s, with the cure and none of its content', async (_, content, message) => {
  const error = await readInput(saved(content)).catch((thrown) => thrown);
  expect(error.message).toMatch(message);
  expect(inspect(error)).not.toContain('hunter2');
});

it('refuses a folder, a missing file and a terminal', async () => {
  await expect(readInput(tempDir())).rejects.toThrow(/is a folder.*--dir/);
  await expect(readInput(join(tempDir(), 'none'))).rejects.toThrow('does not exist');
  await expect(readInput('-', Object.assign(Readable.from([]), { isTTY: true }))).rejects.toThrow(
    'Pipe a plan in',
  );
});

it('refuses a file past the limit unread, and stops reading an endless pipe', async () => {
  const file = saved('');
  truncateSync(file, 2 ** 33);
  await expect(readInput(file)).rejects.toThrow('limit of 256 MB');
  const chunk = Buffer.alloc(2 ** 20);
  const endless = new Readable({ read: () => void endless.push(chunk) });
  await expect(readInput('-', endless)).rejects.toThrow('Standard input is past the limit of 256 MB');
});
