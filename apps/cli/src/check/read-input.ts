import { createReadStream, readFileSync, statSync } from 'node:fs';
import type { Readable } from 'node:stream';
import { type Plan, PlanError, readPlan } from '@forkless/engine/plans';
import { CliError, UsageError } from '../errors';
import { Configuration } from './configuration';

const MAX_MB = 256;
const MAX_BYTES = MAX_MB * 1024 * 1024;
const SHOW = '`terraform show -json PLANFILE > plan.json` (or `tofu show`)';

/** A plan holds secrets, so no error here quotes any of it. */
export async function readInput(file: string, dir: string, stdin: Readable = process.stdin): Promise<Plan> {
  const name = file === '-' ? 'Standard input' : file;
  const json = parse(decode(await (file === '-' ? fromStdin(stdin) : fromFile(file)), file, name), name);
  if (typeof json === 'object' && json !== null && 'encryption_version' in json) {
    throw new CliError(`${name} is a plan or state that OpenTofu has encrypted. ${conversion('tofu', file)}`);
  }
  try {
    return readPlan(json, (plan) => new Configuration(dir, plan).readModule);
  } catch (error) {
    throw error instanceof PlanError ? new CliError(`${name}: ${error.message}`) : error;
  }
}

function conversion(client: string, file: string): string {
  const word = /^[\w./\\:][\w./\\:-]*$/.test(file) ? file : 'PLANFILE';
  const target = /(^|[\\/])plan\.json$/i.test(file) ? 'shown.json' : 'plan.json';
  return `Convert it where \`init\` was run: \`${client} show -json ${word} > ${target}\``;
}

const tooLarge = (name: string): CliError =>
  new CliError(
    `${name} is past the limit of ${MAX_MB} MB for a plan. Check that it is the right file, or split the configuration.`,
  );

function fromStdin(stdin: Readable & { isTTY?: boolean }): Promise<Buffer> {
  if (stdin.isTTY)
    throw new UsageError('Pipe a plan in: `terraform show -json PLANFILE | forkless check -`.');
  return fromStream(stdin, 'Standard input');
}

function fromFile(file: string): Buffer | Promise<Buffer> {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) throw new CliError(`${file} does not exist. Check the path.`);
  if (stats.isDirectory())
    throw new CliError(`${file} is a folder. Name the file that ${SHOW} writes, and the folder with --dir.`);
  if (stats.size > MAX_BYTES) throw tooLarge(file);
  // A pipe, as from `<(terraform show -json)`, has no size.
  return stats.isFile() ? readFileSync(file) : fromStream(createReadStream(file), file);
}

async function fromStream(stream: Readable, name: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MAX_BYTES) throw tooLarge(name);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Windows PowerShell's `>` writes UTF-16. */
const ENCODINGS: Record<string, string> = { fffe: 'utf-16le', feff: 'utf-16be' };

function decode(bytes: Buffer, file: string, name: string): string {
  if (bytes.toString('latin1', 0, 4) === 'PK\x03\x04') {
    throw new CliError(`${name} is a binary plan file. ${conversion('terraform', file)} (or \`tofu show\`).`);
  }
  try {
    return new TextDecoder(ENCODINGS[bytes.toString('hex', 0, 2)], { fatal: true }).decode(bytes);
  } catch {
    throw new CliError(`${name} is neither UTF-8 nor UTF-16 text. Give what ${SHOW} writes.`);
  }
}

function parse(text: string, name: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // Node's own message quotes the text around the fault.
    throw new CliError(`${name} ${whyNoJson(text.trim())}`);
  }
}

function whyNoJson(text: string): string {
  if (!text) return `is empty. See whether ${SHOW} failed.`;
  if (/^\{\s*"@level"/.test(text))
    return `is the log that \`plan -json\` prints, not a plan. Run \`terraform plan -out=PLANFILE\`, then ${SHOW}.`;
  if (!text.startsWith('{'))
    return `does not start as JSON. Give only what ${SHOW} writes, with no line that a wrapper adds.`;
  return `is not valid JSON: it was cut off or edited, or has more after its end. Write it again with ${SHOW}.`;
}
