import { basename, extname, resolve } from 'node:path';
import { UsageError } from '../errors';
import { writeText } from '../files/text-file';
import { type Result, toJson } from '../program/result';
import { count, hint } from '../terminal/text';
import { inspect } from '../verify/inspect';
import type { Exceptions } from '../verify/inspected-call';
import { loadTrust, type TrustOptions } from '../verify/trust';
import { type Evidence, gatherEvidence } from './evidence';
import { toHtml } from './html';
import { layOut } from './layout';
import { toMarkdown } from './markdown';

const writers = {
  markdown: (evidence: Evidence) => toMarkdown(layOut(evidence)),
  html: (evidence: Evidence) => toHtml(layOut(evidence)),
  json: toJson,
};
type Format = keyof typeof writers;
const byExtension: Record<string, Format> = {
  '.md': 'markdown',
  '.html': 'html',
  '.htm': 'html',
  '.json': 'json',
};

export interface ReportOptions extends TrustOptions, Exceptions {
  readonly format?: Format;
  readonly out?: string;
  readonly json?: boolean;
}

export async function report(dir: string, options: ReportOptions): Promise<Result> {
  const { out } = options;
  const format = formatOf(options);
  const trust = options.registry || options.key || options.org ? await loadTrust(options) : undefined;
  const evidence = gatherEvidence(
    basename(resolve(dir)),
    await inspect(dir, trust, options),
    trust !== undefined,
  );
  const text = writers[format](evidence);
  if (out) writeText(out, text);
  const findings = evidence.modules.flatMap((module) => module.findings).length;
  if (findings > 0) hint(`The report lists ${count(findings, 'finding')}.`);
  return { json: evidence, text: out ? `Wrote ${out}.` : text };
}

function formatOf({ format, out, json }: ReportOptions): Format {
  const extension = extname(out ?? '').toLowerCase();
  const chosen = format ?? byExtension[extension];
  if (chosen || !extension) return chosen ?? (json ? 'json' : 'markdown');
  throw new UsageError(
    `A report cannot be written as ${extension}. Name a .md, .html or .json file, or give --format.`,
  );
}
