import { isConfigFile } from '@forkless/engine/reader';
import type { BuildReport, ResolvedPolicy } from '@forkless/model';
import { buildPackage, upstreamModules } from '@forkless/pipeline';
import { loadSettings } from '@forkless/settings';
import { openUpstream, readFolder, type SourcePackage } from '@forkless/upstream';
import { modeLines, outcomeLines, warningLine } from '../catalog/outcomes-text';
import { CliError, UsageError } from '../errors';
import { pathWithin } from '../files/real-path';
import { requireFolder } from '../files/text-file';
import type { Result } from '../program/result';
import { printDiff } from '../terminal/diff';
import { withSpinner } from '../terminal/spinner';
import { count, hint, lines } from '../terminal/text';
import { fromAllowedHosts } from './allowed-hosts';
import { chosenPolicy, missingParams, type PolicyOptions } from './chosen-policy';
import { checkOutput, writeOutput } from './write-output';

export interface PatchOptions extends PolicyOptions {
  readonly out?: string;
  readonly diff?: boolean;
  readonly allowHost?: readonly string[];
  readonly force?: boolean;
  readonly json?: boolean;
}

export async function patch(dir: string, options: PatchOptions): Promise<Result> {
  const out = options.diff ? undefined : options.out;
  if (!out && !options.diff)
    throw new UsageError('Give --out DIR to write the patched module, or --diff to see the changes.');
  requireFolder(dir);
  const policy = chosenPolicy(options);
  if (out) checkOutput(dir, out, options.force === true);

  const settings = loadSettings();
  const fetchHosted = fromAllowedHosts(options.allowHost ?? [], settings);
  const source = readModule(dir, options.out);
  const built = await withSpinner(`Patching ${dir}`, () =>
    buildPackage({
      source,
      module: null,
      version: null,
      policy,
      organization: null,
      host: null,
      controlsUrl: `${settings.dashboardUrl}/controls`,
      modules: upstreamModules(openUpstream(settings), {
        url: settings.upstream,
        fetchHosted,
        mayBeOffline: true,
      }),
    }),
  );
  const { report } = built;
  if (!built.ok) {
    throw new CliError(lines(built.refusal.message, ...missingParams(policy)), { outcomes: report.outcomes });
  }

  const json = { out: out ?? null, outcomes: report.outcomes, files: report.files, manifest: built.manifest };
  if (out) {
    writeOutput(dir, out, built.files);
    return {
      json,
      text: lines(...summary(report, policy), `Wrote ${out}: ${count(report.files.length, 'file')} changed.`),
    };
  }
  // Standard output holds the diff alone, so that it can be piped.
  if (!options.json) {
    hint(lines(...summary(report, policy), `${count(report.files.length, 'file')} would change.`));
    printDiff(built.diff);
  }
  return { json, text: '' };
}

function readModule(dir: string, out?: string): SourcePackage {
  const source = readFolder(dir);
  const earlierResult = out && pathWithin(dir, out);
  const files = new Map(
    [...source.files].filter(([path]) => !earlierResult || !path.startsWith(`${earlierResult}/`)),
  );
  if (![...files.keys()].some(isConfigFile)) {
    throw new CliError(`${dir} holds no .tf or .tofu file. Name a module's folder.`);
  }
  return { ...source, files };
}

function summary(
  { outcomes, files, vendored, unpatched_calls: unpatched, skipped, warnings }: BuildReport,
  { rules }: ResolvedPolicy,
): string[] {
  const definedBy = new Map(rules.map((rule) => [rule.definition.id, rule.definedBy]));
  const ofKind = (wanted: string) =>
    Object.fromEntries(
      Object.entries(outcomes)
        .filter(([, { kind }]) => kind === wanted)
        .map(([id, outcome]) => [id, { ...outcome, defined_by: definedBy.get(id) }]),
    );
  return [
    ...outcomeLines(ofKind('rule'), ofKind('control')),
    ...modeLines(files),
    ...vendored.map(({ module, version, path }) => `Vendored ${module} ${version} in ${path}.`),
    ...[
      ...unpatched.map(({ file, name, reason }) => `${file}: module "${name}" is not patched: ${reason}`),
      ...skipped.map(({ dir, reason }) => `${dir} is not patched: ${reason}`),
      ...warnings.map(({ message }) => message),
    ].map(warningLine),
  ];
}
