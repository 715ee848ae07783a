import { parseRuleFile } from '@forkless/catalog';
import { resolveParams } from '@forkless/engine';
import { loadSettings } from '@forkless/settings';
import { fitOf, laterReleases, parseRelease, type ReleaseFit, releaseName } from '@forkless/unfork';
import { openUpstream } from '@forkless/upstream';
import { readParams } from '../catalog/rule-params';
import { UsageError } from '../errors';
import { readText } from '../files/text-file';
import type { Result } from '../program/result';
import { withSpinner } from '../terminal/spinner';
import { colors, oneLine } from '../terminal/style';
import { columns, count, lines } from '../terminal/text';

export interface UpgradesOptions {
  readonly from?: string;
  readonly param?: string[];
}

type Tried = ReleaseFit & { readonly version: string };

export async function upgrades(file: string, options: UpgradesOptions): Promise<Result> {
  const definition = parseRuleFile(readText(file), file);
  const from = options.from ?? definition.based_on;
  const { module, version } = from === undefined ? {} : parseRelease(from);
  if (!module || !version)
    throw new UsageError(
      'Say which release to start after: --from NAMESPACE/NAME/PROVIDER@VERSION, or based_on in the rule.',
    );
  const params = readParams(options.param ?? [], [definition], []).get(definition.id);
  const resolved = resolveParams(definition, params);
  if (!resolved.ok)
    throw new UsageError(`${resolved.message} Here, add --param ${definition.id}.${resolved.param}=VALUE.`);

  const upstream = openUpstream(loadSettings());
  const releases: Tried[] = [];
  for (const release of await laterReleases(upstream, { module, version })) {
    const { files } = await withSpinner(`Trying ${release.version}`, () =>
      upstream.fetchPackage(release.module, release.version),
    );
    releases.push({ version: release.version, ...fitOf({ definition, params }, files) });
  }
  const name = releaseName({ module, version });
  return {
    json: { rule: definition.id, from: name, releases },
    text:
      releases.length === 0
        ? `${name} is the latest release.`
        : lines(`${definition.id}, on the releases after ${name}:`, ...releaseLines(releases)),
    failed: releases.some(({ status }) => status === 'clashes'),
  };
}

function detailOf({ status, changes, satisfied, missed }: ReleaseFit): string {
  if (!status.startsWith('applies')) return '';
  const listed = (numbers: readonly number[], what: string) =>
    numbers.length > 0 ? [`${numbers.length > 1 ? 'edits' : 'edit'} ${numbers.join(', ')} ${what}`] : [];
  return [
    count(changes, 'change'),
    ...listed(satisfied, 'no longer needed'),
    ...listed(missed, 'matched nothing'),
  ].join('; ');
}

/** A clash is spelt out at the first release that has it. */
function releaseLines(releases: readonly Tried[]): string[] {
  const { green, red, yellow } = colors();
  const paint = {
    applies: green,
    no_longer_needed: green,
    applies_in_part: yellow,
    not_applicable: yellow,
    clashes: red,
  };
  const said = new Set<string>();
  const clashes = releases.map((release) =>
    release.clashes
      .map(({ edit, where, why }) => oneLine(`    ${edit ? `Edit ${edit}, ` : ''}${where}: ${why}.`))
      .filter((line) => said.size < said.add(line).size),
  );
  const rows = releases.map((release) => [
    `  ${release.version}`,
    paint[release.status](release.status.replaceAll('_', ' ')),
    oneLine([...new Set(release.clashes.map(({ where }) => where))].join(', ')) || detailOf(release),
  ]);
  return columns(rows).flatMap((row, i) => [row, ...(clashes[i] ?? [])]);
}
