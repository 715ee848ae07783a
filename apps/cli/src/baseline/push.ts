import { checkBaselineDraft, getBaseline, putBaselineDraft } from '@forkless/contracts';
import { type ServerOptions, signedIn } from '../api/connection';
import { CliError } from '../errors';
import { readText, writeText } from '../files/text-file';
import type { Result } from '../program/result';
import { colorDiff } from '../terminal/diff';
import { lines } from '../terminal/text';
import { readBaselineFile } from './baseline-file';
import { baseOf, fingerprint, withBase } from './baseline-text';
import { draftDiff, describeProblems } from './describe';

export interface PushOptions extends ServerOptions {
  readonly force?: boolean;
}

export async function push(file: string, options: PushOptions): Promise<Result> {
  const { text, config, locate } = readBaselineFile(file);
  const { api, org } = await signedIn(options);
  const [before, { problems }] = await Promise.all([
    api(getBaseline, { params: { org } }),
    api(checkBaselineDraft, { params: { org }, body: config }),
  ]);
  if (problems.length > 0) {
    const located = problems.map(({ field, message }) => `${locate(field)}: ${message}`);
    throw new CliError(lines(...located, 'Nothing was pushed.'), { problems });
  }

  const unified = draftDiff(before.draft, file, config);
  const base = baseOf(text);
  if (unified && base && base !== fingerprint(before.draft) && !options.force) {
    throw new CliError(
      `${before.draft_author ?? 'Someone'} changed the draft since ${file} was pulled. Compare them with \`forkless baseline diff\`, then add --force to replace the draft.`,
    );
  }

  const after = await api(putBaselineDraft, { params: { org }, body: config, ifMatch: before.etag });
  if (base && base !== fingerprint(after.draft)) {
    writeText(file, withBase(readText(file, { keepBom: true }), after.draft));
  }
  return {
    json: after,
    text: lines(
      unified ? colorDiff(unified) : null,
      ...describeProblems(after, locate),
      `The draft of ${org} is now ${file}.`,
      after.changes.length > 0 && 'Downloads get it after `forkless baseline enforce`.',
    ),
  };
}
