import {
  type ControlDefinition,
  type ControlMode,
  type ControlSettings,
  controlResourceTypes,
  matchesGlob,
} from '@forkless/engine';
import type { Plan, PlanJudge, PlannedResource } from '@forkless/engine/plans';
import { controlIn, NO_MODULE } from '@forkless/policy';
import type { Configuration, Origin } from './configuration';
import type { CheckPolicy, Waiver } from './policy';

export type Status = 'pass' | 'fail' | 'unknown' | 'waived';

/** A control as it applies in one module. */
export interface Applied {
  readonly control: ControlDefinition;
  readonly settings: ControlSettings & { readonly mode: ControlMode };
  readonly waivers: readonly Waiver[];
}

export interface Verdict {
  readonly applied: Applied;
  readonly status: Status;
  readonly reason?: string | undefined;
  readonly waiver?: Waiver;
  /** It passes only because its companion is declared to exist elsewhere. */
  readonly declared?: boolean;
}

export interface JudgedResource {
  readonly resource: PlannedResource;
  readonly origin: Origin;
  readonly verdicts: readonly Verdict[];
}

export interface Subject {
  readonly plan: Plan;
  readonly judge: PlanJudge;
  readonly configuration: Configuration;
}

/** Each resource that some control is about, with its verdicts. */
export function* judgeAll(
  { plan, judge, configuration }: Subject,
  policy: CheckPolicy,
): Generator<JudgedResource> {
  const originOf = remembering((key) => configuration.originOf(key));
  const controlsIn = remembering((modules) => controlsByType(policy, modules.split(' ')));
  for (const resource of plan.resources) {
    const origin = originOf(resource.moduleKey);
    const controls = controlsIn(origin.modules.join(' ') || NO_MODULE).get(resource.type) ?? [];
    const verdicts = controls.flatMap((applied) => verdictOn(resource, applied, judge) ?? []);
    if (verdicts.length > 0) yield { resource, origin, verdicts };
  }
}

function remembering<Value>(compute: (key: string) => Value): (key: string) => Value {
  const known = new Map<string, Value>();
  return (key) => {
    const value = known.get(key) ?? compute(key);
    known.set(key, value);
    return value;
  };
}

/** As in a download, an override reaches any of the modules, and a waiver goes by the outermost. */
function controlsByType(policy: CheckPolicy, modules: readonly string[]): Map<string, Applied[]> {
  const [outermost = NO_MODULE] = modules;
  const covering = policy.waivers.filter((waiver) =>
    waiver.modules.some((glob) => matchesGlob(glob, outermost)),
  );
  const byType = new Map<string, Applied[]>();
  for (const chosen of policy.controls) {
    const { mode = 'block', params } = controlIn(chosen, modules);
    const waivers = covering.filter(({ target }) => target === chosen.id);
    const applied: Applied = { control: chosen.definition, settings: { mode, params }, waivers };
    for (const type of controlResourceTypes(chosen.definition))
      byType.set(type, [...(byType.get(type) ?? []), applied]);
  }
  return byType;
}

function verdictOn(resource: PlannedResource, applied: Applied, judge: PlanJudge): Verdict | undefined {
  const { control, settings, waivers } = applied;
  const judgement = judge.judge(resource, control, settings);
  if (!judgement) return undefined;
  const { status, reason } = judgement;
  if (status === 'pass') {
    const declared =
      settings.params?.['elsewhere'] === true && judge.judge(resource, control)?.status !== 'pass';
    return { applied, status, declared };
  }
  const covers = waivers.map(({ where }) => !where || judge.meets(resource, where));
  const waiver = waivers[covers.indexOf(true)];
  if (waiver) return { applied, status: 'waived', waiver };
  const doubt = 'A waiver may cover it, but the plan does not know the value that its condition reads.';
  return { applied, status, reason: reason ?? (covers.includes('unknown') ? doubt : undefined) };
}
