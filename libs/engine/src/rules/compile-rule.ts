import { EditError } from '../errors';
import { matchesGlob } from '../glob';
import type { RuleUse } from '../model/patch';
import type { Path } from '../paths';
import { type SelectorTest, selectorTests } from '../selectors';
import { actionOf, renderItems, type Action } from './action';
import { FieldError, inField } from './field-error';
import { resolveParams, type ParamValues } from './params';
import {
  ANY_BLOCK,
  paramValue,
  placeholdersIn,
  renderText,
  type BlockFacts,
  type PlaceholderScope,
} from './placeholders';
import { renderPath } from './render-code';
import type { RuleDefinition, RuleEdit } from './rule-definition';
import { renderSelector } from './written-code';

export interface Match {
  /** A type of block, `file` or `directory`. */
  readonly kind: string;
  /** Globs on the first label, the second label and the directory. */
  readonly labels: readonly string[];
  readonly names: readonly string[];
  readonly dirs: readonly string[];
  readonly where: readonly SelectorTest[];
}

export interface Tests {
  readonly has: readonly Path[];
  readonly schemaHas: readonly Path[];
}

export interface CompiledEdit {
  /** Its place among the rule's edits, from 1. */
  readonly number: number;
  /** Undefined where the rule does not say. */
  readonly required: boolean | undefined;
  readonly verbatim: boolean;
  readonly match: Match;
  readonly when: Tests;
  readonly unless: Tests;
  /** As it would be for any block. */
  readonly action: Action;
  readonly readsArguments: boolean;
  readonly readsBlock: boolean;
  actionFor(block: () => BlockFacts): Action;
}

export type CompiledRule =
  | { readonly id: string; readonly edits: readonly CompiledEdit[]; readonly fault?: undefined }
  | {
      readonly id: string;
      readonly edits: readonly [];
      readonly fault: { readonly outcome: 'not_configured' | 'failed'; readonly message: string };
    };

export const matchesAny = (globs: readonly string[], text: string): boolean =>
  globs.some((glob) => matchesGlob(glob, text));

/** A rule with its parameters filled in, less the edits that they switch off. */
export function compileRule({ definition, params, inherited }: RuleUse): CompiledRule {
  const { id } = definition;
  if (inherited && definition.nested === false) return { id, edits: [] };
  const resolved = resolveParams(definition, params);
  if (!resolved.ok) {
    const outcome = resolved.problem === 'missing' ? 'not_configured' : 'failed';
    return { id, edits: [], fault: { outcome, message: resolved.message } };
  }
  try {
    const scope = scopeOf(definition, resolved.values);
    const edits = definition.edits.flatMap((edit, i) => {
      if (!isSwitchedOn(edit, scope)) return [];
      const compiled = compileEdit(edit, scope);
      const required = edit.required ?? definition.required ?? (expectsCode(compiled.action) || undefined);
      return { ...compiled, number: i + 1, required: inherited ? undefined : required };
    });
    return { id, edits };
  } catch (error) {
    if (!(error instanceof EditError)) throw error;
    const message = `Rule "${id}" cannot be used with these parameters: ${error.message}.`;
    return { id, edits: [], fault: { outcome: 'failed', message } };
  }
}

function scopeOf(definition: RuleDefinition, params: ParamValues): PlaceholderScope {
  return { definitions: definition.params, params, block: ANY_BLOCK, verbatim: definition.verbatim };
}

/** Whether the edit says what the upstream has, and so is a three-way merge. */
export function expectsCode(action: Action): boolean {
  if (action.op === 'add_nested') return action.isAlone;
  return (
    action.op === 'replace' ||
    action.op === 'replace_in_file' ||
    ('expect' in action && action.expect !== undefined)
  );
}

export function isSwitchedOn(edit: Pick<RuleEdit, 'when' | 'unless'>, scope: PlaceholderScope): boolean {
  const areSet = (guard: 'when' | 'unless') =>
    [edit[guard]?.param ?? []].flat().map((name) => {
      const value = inField([guard, 'param'], () => paramValue(scope, name));
      return Array.isArray(value) ? value.length > 0 : value !== null && value !== false && value !== '';
    });
  const [when, unless] = [areSet('when'), areSet('unless')];
  return !when.includes(false) && !unless.includes(true);
}

export function compileEdit(
  edit: RuleEdit,
  scope: PlaceholderScope,
): Omit<CompiledEdit, 'number' | 'required'> {
  const { match, when, unless, replace, write, ...operation } = edit;
  const action = actionOf(edit, scope);
  const templates = scope.verbatim ? [] : stringsIn([operation, replace?.path]);
  const kinds = new Set(templates.flatMap((text) => placeholdersIn(text).map(({ kind }) => kind)));
  const readsBlock = kinds.has('block') || kinds.has('arg');
  return {
    match: matchOf(match, scope),
    when: testsOf('when', when, scope),
    unless: testsOf('unless', unless, scope),
    action,
    verbatim: scope.verbatim === true,
    readsBlock,
    readsArguments: kinds.has('arg'),
    actionFor: (block) => (readsBlock ? actionOf(edit, { ...scope, block: block() }) : action),
  };
}

export function testsOf(guard: string, tests: RuleEdit['when'], scope: PlaceholderScope): Tests {
  return {
    has: renderItems([guard, 'has'], tests?.has ?? [], scope, withoutBlock(renderPath)),
    schemaHas: renderItems([guard, 'schema_has'], tests?.schema_has ?? [], scope, withoutBlock(renderPath)),
  };
}

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

function withoutBlock<T>(render: (template: string, scope: PlaceholderScope) => T) {
  return (template: string, scope: PlaceholderScope): T => {
    if (scope.verbatim || placeholdersIn(template).every(({ kind }) => kind === 'params'))
      return render(template, scope);
    throw new EditError('only {{ params.NAME }} can stand here');
  };
}

function matchOf({ name, dir, where, file, ...kinds }: RuleEdit['match'], scope: PlaceholderScope): Match {
  if (file !== undefined)
    return { kind: 'file', labels: [file].flat(), names: ['*'], dirs: ['*'], where: [] };
  const globs = (field: string, given: string | string[] | true | undefined) =>
    given === true || given === undefined
      ? ['*']
      : renderItems(['match', field], given, scope, withoutBlock(renderText));
  const [kind = 'directory', labels] = Object.entries(kinds).find(([, given]) => given !== undefined) ?? [];
  if (name !== undefined && !['resource', 'data', 'ephemeral'].includes(kind)) {
    throw new FieldError(['match', 'name'], `a ${kind} block has no second label. Leave "name" out`);
  }
  const tests =
    where === undefined
      ? []
      : inField(['match', 'where'], () => selectorTests(withoutBlock(renderSelector)(where, scope)));
  const dirs = globs('dir', dir).map((glob) => glob.replace(/^\.\/|\/$/g, '') || '.');
  return { kind, labels: globs(kind, labels), names: globs('name', name), dirs, where: tests };
}
