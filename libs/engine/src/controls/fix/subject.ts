import type { ProviderSchemas } from '../../model/provider-schemas';
import { hasPath } from '../../operations/read-path';
import { isSwitchedOn, testsOf } from '../../rules/compile-rule';
import { paramProblem, type ParamValues } from '../../rules/params';
import { ANY_BLOCK, type BlockFacts, type PlaceholderScope } from '../../rules/placeholders';
import type { ParamValue } from '../../rules/rule-definition';
import { passesGuards } from '../../run/block-facts';
import { index, named, type Code } from '../code/code';
import { Compiler } from '../compile/compiler';
import type { Formula } from '../compile/formula';
import { hasInstances, instanceKey } from '../compile/instances';
import { assuming } from '../compile/simplify';
import type { Condition } from '../condition';
import type { ControlCheck, ControlDefinition } from '../control-definition';
import type { ControlSettings } from '../control-settings';
import type { ModuleView, ResourceBlock } from '../module-view';
import { exemptionOf } from '../plan-checks';
import type { Remedy, RemedyEdit } from '../remedy-definition';
import { normalized, withoutUnused } from './clauses';
import { plain } from './plain';
import { fittedRemedy } from './provider-fit';

/** A control whose remedy is to run. */
export interface RemedyUse {
  readonly control: ControlDefinition;
  readonly remedy: Remedy;
  readonly settings: ControlSettings;
  readonly params: ParamValues;
  /** The parameters that have no value, or one of the wrong type. */
  readonly missing: readonly string[];
}

export function remedyUse(control: ControlDefinition, settings?: ControlSettings): RemedyUse | undefined {
  const { remedy } = control;
  if (!remedy || !settings?.fix) return undefined;
  const given = new Map(Object.entries(settings.params ?? {}));
  const params: Record<string, ParamValue> = {};
  for (const [name, definition] of Object.entries(remedy.params)) {
    const value = given.get(name) ?? definition.default;
    const isEmpty = value === '' || (Array.isArray(value) && value.length === 0);
    if (value === undefined || paramProblem(definition, value)) continue;
    if (!isEmpty || definition.default !== undefined) params[name] = value as ParamValue;
  }
  const missing = Object.keys(remedy.params).filter((name) => !Object.hasOwn(params, name));
  return { control, remedy, settings, params, missing };
}

/** A resource that a control checks, and its remedy is to fix. */
export interface Subject extends RemedyUse {
  readonly check: ControlCheck;
  /** Normalized. */
  readonly required: Condition;
  readonly resource: ResourceBlock;
  readonly module: ModuleView;
  readonly schemas: ProviderSchemas;
}

export function subjectsOf(
  use: RemedyUse,
  views: readonly ModuleView[],
  schemas: ProviderSchemas,
): Subject[] {
  return use.control.checks.flatMap((check) => {
    const { require } = check;
    if (require === 'absent') return [];
    return views.flatMap((module) => {
      const resources = check.resource.flatMap((type) => module.resources(type));
      if (resources.length === 0) return [];
      const required = withoutUnused(normalized(require), (type) => module.resources(type).length > 0);
      return resources.map((resource) => {
        const remedy = fittedRemedy({ remedy: use.remedy, resource, module });
        return { ...use, remedy, check, required, resource, module, schemas };
      });
    });
  });
}

/** The condition as it would stand in the resource, or in a block of it. */
export function formulaOf(
  { resource, module }: Pick<Subject, 'resource' | 'module'>,
  condition: Condition,
  scope = resource.scope,
): Formula {
  const formula = new Compiler(resource, module).compile(condition, true, scope);
  return typeof formula === 'boolean' ? formula : assuming(hasInstances(resource.scope), formula);
}

/** Whether an edit takes effect for an instance. */
export function whereOf(site: Pick<Subject, 'resource' | 'module'>, { where }: RemedyEdit): Formula {
  const formula = !where || formulaOf(site, where);
  return plain(formula) === true || formula;
}

/** The resource's instance, as the resource itself and its checks can name it. */
export function instanceOf({ address, scope, target }: ResourceBlock, key = instanceKey(scope)): Code {
  const hasKeys = ['count', 'for_each'].some((name) => hasPath(target, [name]));
  return hasKeys ? index(named(address), key ?? 0) : named(address);
}

export function isExempt(subject: Pick<Subject, 'check' | 'settings' | 'resource' | 'module'>): Formula {
  const { check, settings, resource, module } = subject;
  return assuming(hasInstances(resource.scope), exemptionOf(check, new Compiler(resource, module), settings));
}

export const placeholdersOf = (
  { remedy, params }: Pick<RemedyUse, 'remedy' | 'params'>,
  block: BlockFacts = ANY_BLOCK,
): PlaceholderScope => ({ definitions: remedy.params, params, block });

/** The remedy's edits that apply to the subject's resource, or to a companion of it. */
export function editsFor(subject: Subject, block: ResourceBlock = subject.resource): RemedyEdit[] {
  const scope = placeholdersOf(subject);
  return subject.remedy.edits.filter((edit) => {
    const { match, when, unless } = edit;
    const matches = match ? [match.resource].flat().includes(block.target.type) : block === subject.resource;
    if (!matches || !isSwitchedOn(edit, scope)) return false;
    const guards = { when: testsOf('when', when, scope), unless: testsOf('unless', unless, scope) };
    return passesGuards(guards, block.target, subject.schemas);
  });
}
