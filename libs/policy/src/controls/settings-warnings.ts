import { someOf } from '@forkless/model';
import { requiredControls } from '../freeze';
import type { ControlCatalog, FrozenBaseline } from '../model';
import { frozenMembers, frozenRemedy, isListed, isOriginal } from './baseline-steps';
import { endsSomewhere } from './coverage';
import { fixIsOn, lackedParams, selecting } from './fixing';
import { selects } from './steps';

function overrideWarnings(catalog: ControlCatalog, draft: FrozenBaseline): string[] {
  return (draft.config.control_overrides ?? []).flatMap((override, index) => {
    const name = `Override ${index + 1}`;
    const selected = [...catalog.controls.values()].filter((control) =>
      selects(override, control, frozenMembers(draft)),
    );
    if (selected.length === 0) return `${name} selects no control, so it does nothing.`;
    const named = override.controls ? selected : [];
    const unrequired = named.filter(({ id }) => !isListed(draft, id)).map(({ id }) => id);
    const unfixable = named.filter(({ remedy }) => override.fix && !remedy).map(({ id }) => id);
    return [
      unrequired.length > 0 &&
        `${name} names ${someOf(unrequired)}, which the Baseline does not require. It applies only on a framework's host.`,
      unfixable.length > 0 &&
        `${name} switches fix on for ${someOf(unfixable)}, for which there is no remedy.`,
    ].filter((warning) => warning !== false);
  });
}

/** Where a draft's modes and fixes do less than an admin may think. */
export function settingsWarnings(catalog: ControlCatalog, draft: FrozenBaseline): string[] {
  const { config, frozen } = draft;
  const required = requiredControls(draft)
    .flatMap((id) => catalog.controls.get(id) ?? [])
    .map((control) => ({ id: control.id, overrides: selecting(draft, control) }));
  const joined = required
    .filter(
      ({ id }) => !config.control_mode && !config.controls.includes(id) && !isOriginal(id, frozen.frameworks),
    )
    .filter(({ overrides }) => !overrides.some(({ mode }) => mode))
    .map(({ id }) => id);
  const lacked = required.flatMap(({ id, overrides }) => {
    const remedy = frozenRemedy(draft, id);
    const names = remedy && endsSomewhere(overrides, [], fixIsOn) ? lackedParams(remedy, overrides) : [];
    return names.map((name) => ({ id, name }));
  });
  return [
    ...overrideWarnings(catalog, draft),
    ...[...new Set(lacked.map(({ name }) => name))].map((name) => {
      const ids = lacked.filter((one) => one.name === name).map(({ id }) => id);
      return `Until an override gives the parameter ${name}, ${someOf(ids)} can only be checked, not fixed.`;
    }),
    ...(joined.length > 0
      ? [
          `These joined a framework after its release, and only warn: ${someOf(joined)}. To block on them too, set control_mode to block.`,
        ]
      : []),
  ];
}
