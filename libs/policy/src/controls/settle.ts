import { isDeepStrictEqual } from 'node:util';
import type { Remedy } from '@forkless/engine';
import {
  type AppliedSettings,
  type ControlLayers,
  type ControlStep,
  foldSteps,
  type PolicyControl,
} from '@forkless/model';
import { compareText, covers } from '../library';

/** A control's settings in a module. `modules` are that module and those that call it. */
export function settle(
  layers: ControlLayers,
  remedy: Remedy | undefined,
  modules: readonly string[],
): AppliedSettings {
  const reaches = ({ modules: globs }: ControlStep) => !globs || modules.some((one) => covers(globs, one));
  const held = foldSteps(layers.baseline.filter(reaches));
  const asked = foldSteps(layers.caller.filter(reaches));

  // The Baseline also holds a parameter whose default it relies on.
  const relied = Object.entries(held.fix && remedy ? remedy.params : {}).flatMap(([name, param]) =>
    (param.default ?? null) === null ? [] : [[name, param.default] as const],
  );
  const values = new Map<string, unknown>([
    ...relied,
    ...(layers.required || held.mode === 'block' || held.fix ? [['elsewhere', false] as const] : []),
    ...Object.entries(held.params),
  ]);
  const wanted = Object.entries(asked.params);
  const params = [...Object.entries(held.params), ...wanted.filter(([name]) => !values.has(name))];
  const overruled = [
    held.mode === 'block' && asked.mode === 'warn' && 'mode',
    held.fix === true && asked.fix === false && 'fix',
    wanted.some(([name, value]) => values.has(name) && !isDeepStrictEqual(value, values.get(name))) &&
      'params',
  ] as const;

  const mode = held.mode === 'block' ? 'block' : (asked.mode ?? held.mode);
  const askedBy = held.mode === 'warn' ? 'baseline' : 'caller';
  return {
    ...(mode === 'warn' && { mode, warnedBy: askedBy }),
    ...(mode === undefined && layers.joined && { mode: 'warn', warnedBy: 'joined' }),
    ...(remedy && (held.fix || asked.fix) && { fix: true }),
    ...(params.length > 0 && { params: Object.fromEntries(params.sort(([a], [b]) => compareText(a, b))) }),
    ...(overruled.some(Boolean) && { overruled: overruled.filter((what) => what !== false) }),
  };
}

/** The control as it applies in a vendored module. */
export function controlIn(control: PolicyControl, modules: readonly string[]): PolicyControl {
  if (!control.layers) return control;
  const { mode, warnedBy, fix, params, overruled, layers, ...rest } = control;
  return { ...rest, ...settle(control.layers, control.remedy, modules) };
}
