import type { Condition } from '../controls/condition';
import type { ControlCheck, ControlDefinition } from '../controls/control-definition';
import { isDeclaredElsewhere } from '../controls/control-params';
import type { ControlSettings } from '../controls/control-settings';

import { append, remembered } from './maps';
import type { JudgeOptions, Judgement, Plan, PlannedResource } from './plan';
import type { Instance } from './read/instances';
import { contentsOf } from './read/contents';
import { Estate } from './source/estate';
import { Conditions } from './verdicts/conditions';
import { every, some, type Truth } from './verdicts/truth';

const PASS: Judgement = { status: 'pass' };
const FAIL: Judgement = { status: 'fail' };

/** Judges the resources of one plan or state by the definitions that served checks are written from. */
export class PlanJudge {
  private readonly estate: Estate;
  private readonly conditions: Conditions;
  private readonly checks = new Map<ControlDefinition, Map<string, ControlCheck[]>>();

  constructor(plan: Plan, options: JudgeOptions) {
    this.estate = new Estate(contentsOf(plan), options);
    this.conditions = new Conditions(this.estate);
  }

  /** Undefined where the control is not about this type. An exempt resource passes. */
  judge(
    resource: PlannedResource,
    control: ControlDefinition,
    settings?: ControlSettings,
  ): Judgement | undefined {
    const checks = remembered(this.checks, control, () => checksByType(control)).get(resource.type);
    if (!checks) return undefined;
    const isElsewhere = isDeclaredElsewhere(settings);
    const truth = this.ask(resource, (instance) =>
      every(checks, ({ require, unless }) =>
        some(
          [require, unless ?? 'absent', ...(settings?.exemptions ?? [])] as const,
          (condition) =>
            condition !== 'absent' &&
            this.conditions.answer(condition, {
              instance,
              isElsewhere: isElsewhere && condition === require,
            }),
        ),
      ),
    );
    return typeof truth === 'boolean' ? (truth ? PASS : FAIL) : { status: 'unknown', reason: truth.reason };
  }

  /** For a waiver's `where`, after `asExemption`. */
  meets(resource: PlannedResource, condition: Condition): boolean | 'unknown' {
    const truth = this.ask(resource, (instance) => this.conditions.answer(condition, { instance }));
    return typeof truth === 'boolean' ? truth : 'unknown';
  }

  private ask({ address }: PlannedResource, question: (instance: Instance) => Truth): Truth {
    const instance = this.estate.contents.instances.get(address);
    if (!instance) throw new Error("Only the plan's own resources can be judged");
    try {
      return question(instance);
    } catch (error) {
      if (error instanceof RangeError) return { reason: 'A value is nested too deeply to be read.' };
      throw error;
    }
  }
}

function checksByType({ checks }: ControlDefinition): Map<string, ControlCheck[]> {
  const byType = new Map<string, ControlCheck[]>();
  for (const check of checks) for (const type of check.resource) append(byType, type, check);
  return byType;
}
