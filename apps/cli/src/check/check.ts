import { providerSchemas } from '@forkless/catalog';
import { PlanJudge } from '@forkless/engine/plans';
import { CliError, messageOf, UsageError } from '../errors';
import { requireFolder } from '../files/text-file';
import { type Result, toJson } from '../program/result';
import { Configuration } from './configuration';
import { toMarkdown } from './formats/markdown';
import { toSarif } from './formats/sarif';
import { toText } from './formats/text';
import { outcomeOf } from './outcome';
import { loadPolicy } from './load-policy';
import type { CheckPolicy, CheckPolicyOptions } from './policy';
import { readInput } from './read-input';
import { resultsOf } from './results';
import type { UploadOptions } from './upload';

export interface CheckOptions extends CheckPolicyOptions, UploadOptions {
  readonly dir: string;
  readonly format: 'text' | 'json' | 'sarif' | 'markdown';
  readonly json?: boolean;
  readonly failOnUnknown?: boolean;
  readonly upload?: boolean;
}

export async function check(file: string, options: CheckOptions): Promise<Result> {
  if (!options.upload && (options.workspace ?? options.commit) !== undefined)
    throw new UsageError('--workspace and --commit describe an upload. Add --upload, or take them out.');
  const send = options.upload ? (await import('./upload')).uploader(options) : undefined;
  requireFolder(options.dir);
  const plan = await readInput(file, options.dir);
  const policy = await loadPolicy(options);
  const configuration = new Configuration(options.dir, plan);
  const { readModule, readFile } = configuration;
  const judge = new PlanJudge(plan, { schemas: providerSchemas(), readModule, readFile });
  const subject = { plan, judge, configuration };
  const results = resultsOf(subject, policy);
  const gap = configuration.gap(results.some(({ location }) => location === null));
  const outcome = outcomeOf(plan, policy, results, { ...options, gap });

  // Before the first Enforce there is nothing to judge by, and the upload is what tells a draft's impact.
  const sent: { upload?: object; error?: { message: string; exit_code: 1 } } | undefined = await send?.(
    subject,
  ).then(
    (upload) => ({ upload }),
    (error: unknown) => ({ error: { message: `The upload failed. ${messageOf(error)}`, exit_code: 1 } }),
  );
  if (policy.controls.length + policy.missing.length === 0)
    throw new CliError([nothingToJudge(policy), sent?.error?.message].join(' ').trim());

  const json = { ...outcome, ...sent };
  const writers = {
    text: () => toText(outcome),
    markdown: () => toMarkdown(outcome),
    sarif: () => toJson(toSarif(outcome, policy, options.dir)),
    json: () => toJson(json),
  };
  const text = options.json ? '' : writers[options.format]();
  return { json, text, failed: !outcome.ok, error: sent?.error?.message };
}

function nothingToJudge({ baseline, snapshot }: CheckPolicy): string {
  if (baseline === 'draft')
    return 'Nothing was judged: the draft has no framework or control. Add one to it, or give --framework.';
  const cause = snapshot === null ? 'no Baseline is Enforced' : 'the Baseline has no framework or control';
  return `Nothing was judged: ${cause}. Give --framework or --baseline draft, or Enforce a Baseline with controls.`;
}
