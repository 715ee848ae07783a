import type { Condition } from '../controls/condition';
import type { ControlDefinition } from '../controls/control-definition';
import type { ControlSettings } from '../controls/control-settings';
import type { ProviderSchemas } from '../model/provider-schemas';
import type { Judgement, ModuleReader, Plan, PlannedResource } from './plan';

export class PlanJudge {
  constructor(_plan: Plan, _options: { schemas: ProviderSchemas; readModule: ModuleReader }) {}

  /** Undefined where the control is not about this type. An exempt resource passes. */
  judge(_resource: PlannedResource, _control: ControlDefinition, _settings?: ControlSettings): Judgement | undefined {
    return { status: 'unknown' };
  }

  /** For a waiver's `where`, after `asExemption`. */
  meets(_resource: PlannedResource, _condition: Condition): boolean | 'unknown' {
    return 'unknown';
  }
}
