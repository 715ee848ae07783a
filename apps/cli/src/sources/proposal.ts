import { readable } from '@forkless/hcl';
import { unifiedDiff } from '../files/unified-diff';
import type { Rewrite } from '../files/write-together';
import { confirm, isInteractive } from '../terminal/confirm';
import { printDiff } from '../terminal/diff';
import { plainText } from '../terminal/style';
import { hint } from '../terminal/text';
import type { LeftSource } from './source-files';
import { shownSource } from './source-parts';

export interface ProposalOptions {
  readonly write?: boolean;
  readonly json?: boolean;
}

const WRITTEN_SOURCE = /(\bsource"?\s*[=:]\s*")((?:[^"\\\n]|\\.)*)/g;

/** A diff goes into logs. Its context and its comments may hold a source's token too. */
const withoutSecrets = (text: string): string =>
  text.replace(WRITTEN_SOURCE, (whole, head: string, written: string) => {
    // JSON writers escape these two.
    const source = written.replaceAll('\\/', '/').replaceAll('\\u0026', '&');
    return shownSource(source) === source ? whole : head + shownSource(source);
  });

/** Prints the diff unless JSON is wanted, and gives the answer's `files`. */
export function showDiffs(
  files: readonly Rewrite[],
  { json }: ProposalOptions,
): { path: string; unified: string }[] {
  const diffs = files.map(({ path, before, after }) => ({
    path,
    unified: unifiedDiff([`a/${path}`, withoutSecrets(before)], [`b/${path}`, withoutSecrets(after)]),
  }));
  if (!json) printDiff(diffs.map(({ unified }) => unified).join(''));
  return diffs.map(({ path, unified }) => ({ path, unified: readable(unified) }));
}

export function showLeft(left: readonly LeftSource[]): void {
  for (const { file, line, name, reason, cure } of left)
    hint(plainText(`${file}:${line}: left ${name} alone: ${reason}.${cure ? ` ${cure}` : ''}`));
}

export const isAgreed = async ({ write, json }: ProposalOptions, question: string): Promise<boolean> =>
  write === true || (!json && isInteractive() && confirm(question));
