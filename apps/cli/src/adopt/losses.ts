import { posix } from 'node:path';
import { builtInFrameworks } from '@forkless/catalog';
import { someOf } from '@forkless/model';
import { type ForklessHosts, splitHost } from '../sources/forkless-hosts';
import type { SourceParts } from '../sources/source-parts';
import type { InstalledBuild } from './installed-builds';

/** What a call no longer asks for once its source is rewritten. */
export interface Loss {
  /** In words, such as `the Ruleset fixed-size`. */
  readonly policies: readonly string[];
  readonly rules: readonly string[];
  readonly controls: readonly string[];
  /** The fixes whose end deletes or replaces a resource. */
  readonly destroys: readonly { control: string; address: string; undo: string }[];
  /** False if the call is not installed: only its manifest names all rules and controls. */
  readonly complete: boolean;
}

const sortedSet = (ids: readonly string[]): string[] => [...new Set(ids)].sort();

/** Undefined where the new source asks for all that the old one did. */
export function lossOf(
  from: SourceParts,
  to: SourceParts,
  builds: readonly InstalledBuild[],
  hosts: ForklessHosts,
): Loss | undefined {
  if (from.host === null) return undefined;
  const labelOf = (parts: SourceParts): string =>
    parts.asked.label ?? splitHost(hosts.hostAsked(parts) ?? '')[0];
  const all = to.host === null;
  const framework = labelOf(from) === labelOf(to) ? undefined : builtInFrameworks().get(labelOf(from));
  const ruleset = from.asked.ruleset === to.asked.ruleset ? undefined : from.asked.ruleset;
  if (!all && !framework && !ruleset) return undefined;

  const stillAsked = builtInFrameworks().get(labelOf(to))?.controls ?? {};
  const rules = builds.flatMap(({ manifest, dirs }) =>
    manifest.operational_rules
      .filter((rule) => all || (ruleset && rule.origin === 'ruleset'))
      .filter(({ changes }) => changes.some(({ file }) => dirs.includes(posix.dirname(file))))
      .map(({ rule }) => rule),
  );
  const isLost = (id: string): boolean => all || (id in (framework?.controls ?? {}) && !(id in stillAsked));
  const controls = builds.flatMap(({ manifest, dirs }) =>
    manifest.controls
      .filter(({ status }) => status !== 'waived' && status !== 'disabled')
      .filter((control) => control.applies_in.some((dir) => dirs.includes(dir)))
      .map(({ control_id: id, fixes = [] }) => ({
        id,
        fixes: fixes.filter(({ file, undo }) => undo !== 'reverts' && dirs.includes(posix.dirname(file))),
      })),
  );
  // A manifest does not say which fixes a Ruleset asked for, so any may end with it.
  const destroys = controls
    .filter(({ id }) => ruleset || isLost(id))
    .flatMap(({ id: control, fixes }) =>
      fixes.map(
        ({ address, undo }) => [`${control} ${address} ${undo}`, { control, address, undo }] as const,
      ),
    );
  return {
    policies: [
      ...(all ? ['the Baseline'] : []),
      ...(framework ? [`the ${framework.label} host's controls`] : []),
      ...(ruleset ? [`the Ruleset ${ruleset}`] : []),
      ...(all && from.asked.fix ? ['the fixes that it asks for'] : []),
    ],
    rules: sortedSet(all && builds.length === 0 ? from.asked.addRules : rules),
    controls: sortedSet(controls.map(({ id }) => id).filter(isLost)),
    destroys: [...new Map(destroys).values()],
    complete: builds.length > 0,
  };
}

/** The lines that follow a call's place and name. */
export function lossLines({ policies, rules, controls, destroys, complete }: Loss): string[] {
  return [
    `loses ${someOf(policies, policies.length)}.`,
    ...(rules.length > 0 ? [`  Rules: ${rules.join(', ')}`] : []),
    ...(controls.length > 0 ? [`  Controls: ${controls.join(', ')}`] : []),
    ...destroys.map(
      ({ control, address, undo }) => `  Without the fix of ${control}, the next apply ${undo} ${address}.`,
    ),
    ...(complete
      ? []
      : ['  It is not installed, so this is not all. After `init`, each rule and control is named.']),
  ];
}
