import { isDeepStrictEqual } from 'node:util';
import { type BaselineChange, type ControlOverride, someOf } from '@forkless/model';
import { sortedSet } from '../library';
import type { FrozenBaseline } from '../model';
import { frozenRemedy } from './baseline-steps';

const MODES = {
  warn: 'Make controls only warn',
  block: 'Make every control block',
  absent: 'Make controls block, but for those that joined a framework after its release',
};

function changeOf(
  kind: BaselineChange['kind'],
  id: string,
  before: unknown,
  after: unknown,
  summary: string,
): BaselineChange[] {
  if (isDeepStrictEqual(before, after)) return [];
  const change = before === undefined ? 'added' : after === undefined ? 'removed' : 'changed';
  return [{ kind, id, change, before: before ?? null, after: after ?? null, summary }];
}

/** Such as "warn and fix for high controls of soc2, in acme/db/aws, for team data". */
function inWords({
  controls,
  frameworks,
  severities,
  modules,
  teams,
  mode,
  fix,
  params = {},
}: ControlOverride): string {
  const values = Object.entries(params).map(([name, value]) => `set ${name} to ${JSON.stringify(value)}`);
  const sets = [mode, fix !== undefined && (fix ? 'fix' : 'do not fix'), ...values].filter(
    (part) => typeof part === 'string',
  );
  const kind = severities ? `${someOf(severities, 4)} controls` : 'all controls';
  const which = controls ? `${severities ? `${kind} among ` : ''}${someOf(controls, 5)}` : kind;
  return [
    `${someOf(sets, 10)} for ${which}${frameworks ? ` of ${someOf(frameworks, 5)}` : ''}`,
    modules && `in ${someOf(modules, 5)}`,
    teams && `for ${teams.length > 1 ? 'teams' : 'team'} ${someOf(teams, 5)}`,
  ]
    .filter(Boolean)
    .join(', ');
}

/** The order within a selector means nothing. */
const overridesOf = ({ config }: FrozenBaseline): ControlOverride[] =>
  (config.control_overrides ?? []).map((override) =>
    Object.fromEntries(
      Object.entries(override).map(([key, value]) => [key, Array.isArray(value) ? sortedSet(value) : value]),
    ),
  );

function diffOverrides(from: readonly ControlOverride[], to: readonly ControlOverride[]): BaselineChange[] {
  const isIn = (list: readonly ControlOverride[]) => (one?: ControlOverride) =>
    list.some((other) => isDeepStrictEqual(one, other));
  const changes = Array.from({ length: Math.max(from.length, to.length) }, (_, index) => {
    const [before, after] = [
      isIn(to)(from[index]) ? undefined : from[index],
      isIn(from)(to[index]) ? undefined : to[index],
    ];
    const [was, will] = [before && inWords(before), after && inWords(after)];
    const summary =
      was && will
        ? `Change an override from "${was}" to "${will}"`
        : `${will ? 'Add an' : 'Remove the'} override: ${will ?? was}`;
    return changeOf('setting', `control_overrides.${index}`, before, after, summary);
  });
  const summary = 'Put the overrides in another order, in which a later one wins';
  return [
    ...changes.flat(),
    ...changeOf('setting', 'control_overrides', from.filter(isIn(to)), to.filter(isIn(from)), summary),
  ];
}

function diffRemedies(from: FrozenBaseline, to: FrozenBaseline, isSameChoice: boolean): BaselineChange[] {
  const ids = sortedSet([from, to].flatMap(({ frozen }) => Object.keys(frozen.remedies ?? {})));
  return ids.flatMap((id) => {
    const [before, after] = [frozenRemedy(from, id), frozenRemedy(to, id)];
    if (before && after) return changeOf('remedy', id, before, after, `Use another remedy for control ${id}`);
    // Otherwise a change of settings says it already.
    if (!isSameChoice) return [];
    return changeOf(
      'remedy',
      id,
      before,
      after,
      `${after ? 'Use the new' : 'Drop the'} remedy of control ${id}`,
    );
  });
}

/** What differs in two Baselines' modes, fixes, overrides and remedies. */
export function diffSettings(from: FrozenBaseline, to: FrozenBaseline): BaselineChange[] {
  const [{ control_mode: wasMode, fix: fixed = false }, { control_mode: mode, fix = false }] = [
    from.config,
    to.config,
  ];
  const overrides = diffOverrides(overridesOf(from), overridesOf(to));
  const selections = (to.frozen.selected ?? []).flatMap((after) => {
    const before = from.frozen.selected?.find(({ label }) => label === after.label) ?? after;
    const summary = `Let overrides select by another list of controls for framework ${after.label}`;
    return changeOf(
      'setting',
      `control_overrides.frameworks.${after.label}`,
      before.controls,
      after.controls,
      summary,
    );
  });
  return [
    ...changeOf('setting', 'control_mode', wasMode ?? null, mode ?? null, MODES[mode ?? 'absent']),
    ...changeOf('setting', 'fix', fixed, fix, `Switch fixes ${fix ? 'on' : 'off'}`),
    ...overrides,
    ...selections,
    ...diffRemedies(from, to, fixed === fix && (fix || overrides.length === 0)),
  ];
}
