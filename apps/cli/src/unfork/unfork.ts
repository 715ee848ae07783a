import { existsSync } from 'node:fs';
import { basename, extname } from 'node:path';
import { withoutManifests } from '@forkless/artifact';
import { findBuiltInRule } from '@forkless/catalog';
import { isConfigFile } from '@forkless/engine/reader';
import { loadSettings } from '@forkless/settings';
import {
  baselineEntry,
  isUntouchedResult,
  releaseName,
  sourceLine,
  unfork,
  withoutServedParts,
} from '@forkless/unfork';
import { openUpstream, readFolder } from '@forkless/upstream';
import { serverUrl } from '../api/server-url';
import { CliError, UsageError } from '../errors';
import { pathWithin } from '../files/real-path';
import { readText, requireFolder, writeText } from '../files/text-file';
import { savedLogins } from '../login/saved-logins';
import type { Result } from '../program/result';
import { withSpinner } from '../terminal/spinner';
import { readManifest } from '../verify/read-manifest';
import { findUpstream, type Fork } from './find-upstream';
import { ignoredPaths } from './git-checkout';
import { type UnforkReport, unforkText } from './unfork-text';

export interface UnforkOptions {
  readonly out: string;
  readonly from?: string;
  readonly allFiles?: boolean;
  readonly leaveOut?: string[];
  readonly force?: boolean;
  readonly registry?: string;
}

export async function unforkFolder(dir: string, options: UnforkOptions): Promise<Result> {
  const { out, allFiles, leaveOut } = options;
  const id = idOf(out);
  if (!options.force && existsSync(out) && !isUntouchedResult(readText(out)))
    throw new CliError(
      `${out} exists, and is not as \`unfork\` wrote it. Name another file, or add --force to replace it.`,
    );
  const server = options.registry
    ? serverUrl(options.registry)
    : (savedLogins()[0]?.url ?? 'https://registry.example.com');
  const fork = readFork(dir, out);
  const registry = openUpstream(loadSettings());
  const { source, release, found_by, name } = await withSpinner('Finding the upstream', () =>
    findUpstream(fork, options.from, registry),
  );
  if (![...source.files.keys()].some(isConfigFile))
    throw new CliError(
      `${name ?? 'The upstream'} holds no .tf or .tofu file. Name the original module with --from.`,
    );

  const { manifest } = fork;
  const own = manifest
    ? await withoutServedParts({ manifest, fork: fork.files, source, registry, allFiles, leaveOut })
    : { fork: withoutManifests(fork.files), unexpressed: [] };
  const result = unfork({
    id,
    upstream: withoutManifests(source.files),
    release,
    fork: own.fork,
    allFiles,
    leaveOut,
  });
  const unexpressed = [...own.unexpressed, ...result.unexpressed];
  const rule = unexpressed.length === 0 ? result.rule : undefined;
  if (rule) writeText(out, rule.text);

  const report: UnforkReport = {
    ok: unexpressed.length === 0,
    rule: id,
    out: rule ? out : null,
    upstream: { name: release ? releaseName(release) : (name ?? ''), found_by },
    edits: result.groups.map(({ title, edits }) => ({ where: title, count: edits.length })),
    unexpressed: unexpressed.map(({ where, why }) => ({ where, why })),
    left_out: result.leftOut,
    served_rules:
      manifest?.operational_rules.filter(({ changes }) => changes.length > 0).map((each) => each.rule) ?? [],
    built_in: result.builtIn,
    warnings: result.warnings,
    source: rule ? sourceLine(server, id, release) : null,
    baseline_entry: rule ? baselineEntry(id, release) : null,
  };
  return { json: report, text: unforkText(dir, report), failed: !report.ok };
}

function idOf(out: string): string {
  const id = basename(out, extname(out));
  if (!/^\.ya?ml$/i.test(extname(out)) || !/^[a-z][a-z0-9_]{0,99}$/.test(id)) {
    const better = id
      .toLowerCase()
      .replace(/[^a-z0-9]+/g, '_')
      .replace(/^(?![a-z])_?/, 'our_')
      .slice(0, 100);
    throw new UsageError(
      `The file's name is the rule's id, which has lower-case letters, digits and underscores. Write --out ${better}.yaml.`,
    );
  }
  if (findBuiltInRule(id))
    throw new UsageError(`A built-in rule has the id ${id}. Write --out our_${id}.yaml.`);
  return id;
}

function readFork(dir: string, out: string): Fork {
  requireFolder(dir);
  const skipped = new Set([
    ...ignoredPaths(dir).map((path) => path.replace(/\/$/, '')),
    pathWithin(dir, out),
  ]);
  const { files } = readFolder(dir, (path) => skipped.has(path));
  if (![...files.keys()].some(isConfigFile))
    throw new CliError(`${dir} holds no .tf or .tofu file. Name a module's folder.`);
  const read = readManifest(dir);
  if (read && 'finding' in read)
    throw new CliError(
      `The manifest in ${dir} is damaged, or from a later Forkless. Upgrade this command, or install the module again.`,
    );
  if (read && read.manifest.scope_path !== '.')
    throw new CliError(
      `${dir} is the submodule ${read.manifest.scope_path} of a package. Name the package's own folder.`,
    );
  return { dir, files, manifest: read?.manifest };
}
