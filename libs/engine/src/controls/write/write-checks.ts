import { appendBlock, findAttribute, findBlocks, sameCode, sourceOf, type Block } from '@forkless/hcl';
import type { DeclaredBlock } from '../../module/declared-block';
import type { ModuleDir } from '../../module/module-dir';
import type { TopBlock } from '../../module/top-block';
import { binary, call, named, toCode, type Code } from '../code/code';
import { printArgument } from '../code/print';
import { referencesIn } from '../code/references';
import { forEveryInstance, hasInstances } from '../compile/instances';
import { withoutToBool } from '../compile/simplify';
import type { ControlMode } from '../control-settings';
import type { ModuleView, ResourceBlock } from '../module-view';
import { LocalDeclarations } from './local-declarations';
import { seeingPastUnknowns } from './past-unknowns';
import { withSharedParts } from './shared-parts';

export interface Check {
  readonly mode: ControlMode;
  /** As it would stand in the resource, with `each` and `count`. */
  readonly condition: Code;
  readonly message: string;
}

/** A `precondition` or `assert`, by its place among those of a top-level block. */
export interface WrittenCheck {
  readonly block: TopBlock;
  readonly position: number;
}

/**
 * Writes a resource's checks: those that block as its preconditions, those that warn in a `check` block after it.
 * Gives the place of each, or undefined for one that was there already.
 */
export function writeChecks(
  resource: ResourceBlock,
  view: ModuleView,
  checks: readonly Check[],
): (WrittenCheck | undefined)[] {
  const { target, scope } = resource;
  const exists = hasInstances(scope);
  const locals = new LocalDeclarations(target, view.module);
  const conditions = withSharedParts(
    checks.map(({ mode, condition }) =>
      mode === 'warn'
        ? { code: seeingPastUnknowns(toCode(forEveryInstance(scope, condition))), guards: [] }
        : { code: condition, guards: exists === true ? [] : [withoutToBool(toCode(exists))] },
    ),
    (value, part) => locals.declare(locals.withLabelled(value), part),
  ).map((condition) => locals.withLabelled(condition));
  const texts = checks.map(({ mode, message }, i) => {
    const print = (code: Code) =>
      printArgument(code, target.base.doc, mode === 'warn' ? 2 : 3, 'error_message');
    return {
      mode,
      condition: print(accepted(conditions[i] ?? toCode(false))),
      message: print(toCode(message)),
    };
  });
  locals.write();
  const of = (wanted: ControlMode) => texts.filter(({ mode }) => mode === wanted);
  const places = new Map([
    ...addPreconditions(target.base, of('block')),
    ...addAsserts(target, view.module, of('warn')),
  ]);
  return texts.map((text) => places.get(text));
}

/** The line of the check in the served file, once the file is rendered. */
export function lineOf({ block, position }: WrittenCheck): number {
  const start = checksIn(block.block)[position]?.start;
  if (start === undefined || block.file.endsWith('.json')) return block.line;
  return block.line + block.doc.text.slice(block.block.start, start).split('\n').length - 1;
}

function accepted(condition: Code): Code {
  // Clients refuse a condition that refers to nothing.
  if (referencesIn(condition).length === 0)
    return binary(binary(named('path.module'), '!=', ''), '&&', condition);
  // OpenTofu's `plan -json` prints both sides of a failed bare comparison, sensitive or not.
  const isComparison = condition.kind === 'binary' && !['&&', '||'].includes(condition.operator);
  return isComparison ? call('tobool', condition) : condition;
}

interface CheckText {
  readonly condition: string;
  readonly message: string;
}

type Places = [CheckText, WrittenCheck][];

const lifecycleOf = (block: Block): Block | undefined => findBlocks(block.body, 'lifecycle')[0];

function checksIn(block: Block): Block[] {
  const lifecycle = lifecycleOf(block);
  return lifecycle ? findBlocks(lifecycle.body, 'precondition') : findBlocks(block.body, 'assert');
}

function missingFrom(top: TopBlock | undefined, texts: readonly CheckText[]): CheckText[] {
  const present = top ? checksIn(top.block) : [];
  const has = (check: Block, name: string, code: string): boolean => {
    const attribute = findAttribute(check.body, name);
    return !!top && !!attribute && sameCode(sourceOf(top.doc, attribute.value), code);
  };
  return texts.filter(({ condition, message }) =>
    present.every((check) => !has(check, 'condition', condition) || !has(check, 'error_message', message)),
  );
}

function blocksOf(type: string, texts: readonly CheckText[]): string {
  return texts
    .map(({ condition, message }) => `${type} {\ncondition = ${condition}\nerror_message = ${message}\n}`)
    .join('\n\n');
}

function placesIn(block: TopBlock, added: readonly CheckText[]): Places {
  const first = checksIn(block.block).length - added.length;
  return added.map((text, i) => [text, { block, position: first + i }]);
}

function addPreconditions(base: TopBlock, texts: readonly CheckText[]): Places {
  const added = missingFrom(base, texts);
  if (added.length === 0) return [];
  const [lifecycle, code] = [lifecycleOf(base.block), blocksOf('precondition', added)];
  base.edit(appendBlock(base.doc, lifecycle ?? base.block, lifecycle ? code : `lifecycle {\n${code}\n}`));
  return placesIn(base, added);
}

function addAsserts(
  { base, type, name }: DeclaredBlock,
  module: ModuleDir,
  texts: readonly CheckText[],
): Places {
  if (texts.length === 0) return [];
  const namesakes = (label: string) =>
    module.viewsOf(base).flatMap((view) => view.find(`check.${label}`)?.base ?? []);
  const wanted = `controls_of_${type}_${name}`;
  let label = wanted;
  for (let n = 2; namesakes(label).some(({ owner }) => owner !== base.owner); n++) label = `${wanted}_${n}`;
  const [existing] = namesakes(label);
  const added = missingFrom(existing, texts);
  if (added.length === 0) return [];
  const code = blocksOf('assert', added);
  existing?.edit(appendBlock(existing.doc, existing.block, code));
  return placesIn(existing ?? module.addBlock(base, `check "${label}" {\n${code}\n}`), added);
}
