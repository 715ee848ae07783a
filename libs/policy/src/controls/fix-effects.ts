import { isDeepStrictEqual } from 'node:util';
import type { ControlDefinition } from '@forkless/engine';
import type { FixEffect, FixEffects } from '@forkless/model';
import { withOwnControls } from '../library';
import type { ControlCatalog, FrozenBaseline } from '../model';
import { endsSomewhere, type Switch } from './coverage';
import { type Fixing, fixingOf, fixIsOn } from './fixing';
import { type Undo, undoOf } from './remedy-undo';

const VERBS = { deletes: 'deletes', replaces: 'replaces', may_replace: 'may replace or delete' };

const elsewhereIsOn: Switch = ({ params }) =>
  params?.elsewhere === undefined ? undefined : params.elsewhere === true;

/** What `from` wrote and `to` does not write, for some caller. */
function undone(control: ControlDefinition, from: Fixing | undefined, to: Fixing | undefined): Undo[] {
  if (!from) return [];
  const undos = undoOf(control, from.remedy);
  if (undos.length === 0 || !to || (from.everyHost && !to.everyHost)) return undos;
  if (endsSomewhere(from.overrides, to.overrides, fixIsOn)) return undos;
  const kept = undoOf(control, to.remedy);
  const addsNone = endsSomewhere(to.overrides, from.overrides, elsewhereIsOn);
  return undos.filter(
    (undo) =>
      (addsNone && undo.effect === 'deletes') || !kept.some((other) => isDeepStrictEqual(other, undo)),
  );
}

/** Whether a fix that stays on writes other values. */
function isRewritten(from: Fixing, to: Fixing): boolean {
  const loses = (a: Fixing, b: Fixing, name: string) =>
    [
      ...new Set(
        a.overrides.flatMap(({ params }) =>
          params?.[name] === undefined ? [] : JSON.stringify(params[name]),
        ),
      ),
    ].some((value) =>
      endsSomewhere(a.overrides, b.overrides, ({ params }) =>
        params?.[name] === undefined ? undefined : JSON.stringify(params[name]) === value,
      ),
    );
  return (
    !isDeepStrictEqual(from.remedy.edits, to.remedy.edits) ||
    Object.entries(from.remedy.params).some(
      ([name, param]) => loses(from, to, name) || (param.default !== undefined && loses(to, from, name)),
    )
  );
}

function effectOf({ id }: ControlDefinition, { everyHost }: Fixing, undo: Undo, cause: string): FixEffect {
  const which = undo.effect === 'replaces' ? 'that got it' : 'that it added';
  const where = everyHost ? '' : ", in modules from a framework's host";
  return {
    control: id,
    ...undo,
    summary: `${cause} ${VERBS[undo.effect]} each ${undo.resource} ${which}${where}.`,
  };
}

/** What going from one Baseline to another destroys, judged from the remedies alone; null stands for none. */
export function fixEffects(
  catalog: ControlCatalog,
  from: FrozenBaseline | null,
  to: FrozenBaseline | null,
): FixEffects {
  const effects: FixEffects = { now: [], later: [] };
  // An own control that was edited or deleted is undone as it was frozen.
  const frozen = [to, from].flatMap((baseline) => baseline?.frozen.controls ?? []);
  for (const control of withOwnControls(catalog, frozen).controls.values()) {
    const [was, will] = [fixingOf(catalog, from, control), fixingOf(catalog, to, control)];
    const ended = undone(control, was, will);
    const fix = `the fix of ${control.id}`;
    if (was) effects.now.push(...ended.map((undo) => effectOf(control, was, undo, `Ending ${fix}`)));
    if (will) {
      const begun = undone(control, will, was);
      effects.later.push(...begun.map((undo) => effectOf(control, will, undo, `Ending ${fix} later`)));
    }
    // An argument that replaces is ignored on a live resource, so only what the fix added feels a new value.
    const added =
      was && ended.length === 0
        ? undoOf(control, was.remedy).filter(({ effect }) => effect === 'deletes')
        : [];
    if (was && will && added.length > 0 && isRewritten(was, will)) {
      const changed = added.map(({ resource }) => ({ resource, effect: 'may_replace' as const }));
      effects.now.push(...changed.map((undo) => effectOf(control, was, undo, `Changing ${fix}`)));
    }
  }
  return effects;
}
