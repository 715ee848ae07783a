import { literalValue, parseExpression, quote } from '@forkless/hcl';
import { parseSource, printSource } from '@forkless/module-source';
import type { Warning } from '../model/outcomes';
import type { ProviderSchemas } from '../model/provider-schemas';
import { NO_PROVIDER_SCHEMAS, schemaOf } from '../module/language-schema';
import type { ModuleDir } from '../module/module-dir';
import type { DeclaredBlock } from '../module/declared-block';
import type { TopBlock } from '../module/top-block';
import { addCondition, conditionPath } from '../operations/add-condition';
import { addNested } from '../operations/add-nested';
import { addToList, removeFromList, type ListEntry } from '../operations/change-list';
import { optionalParents } from '../operations/dynamic-block';
import type { Edited } from '../operations/edited';
import { relaxVersion, removeProvider, requireProvider } from '../operations/provider-requirements';
import { argumentCode } from '../operations/read-path';
import { removePath } from '../operations/remove-path';
import { replaceLines } from '../operations/replace-lines';
import { replaceReference } from '../operations/replace-reference';
import { setPath } from '../operations/set-path';
import { formatPath, type Path } from '../paths';
import type { Action } from '../rules/action';
import type { CompiledEdit } from '../rules/compile-rule';
import type { BlockAdder } from './block-adder';
import { dropEmptied, stateOf } from './preconditions';

export interface Workplace {
  readonly module: ModuleDir;
  readonly schemas: ProviderSchemas;
  readonly adder: BlockAdder;
  warn(warning: Warning): void;
  spend(work: number): void;
}

const report = (blocks: readonly TopBlock[], action: string, path: Path = []): Edited[] =>
  blocks.map((block) => ({ block, action, path }));
const listed = (entries: readonly ListEntry[]) => [...new Set(entries.map(({ code }) => code))].join(', ');

/** What changed; undefined if the action turns out to have nothing to do with the block. Throws EditError. */
export function applyEdit(
  edit: CompiledEdit,
  action: Action,
  target: DeclaredBlock,
  place: Workplace,
): Edited[] | undefined {
  const state = stateOf(edit, action, target);
  if (state !== 'open') return state === 'done' ? [] : undefined;
  const edits = applyAction(edit, action, target, place);
  if (edit.verbatim && edits?.length && (action.op === 'remove' || action.op === 'list_remove'))
    dropEmptied(place.module, target, action.path);
  return edits;
}

function applyAction(
  { verbatim, required }: CompiledEdit,
  action: Action,
  target: DeclaredBlock,
  place: Workplace,
): Edited[] | undefined {
  const { module } = place;
  // A fork may be for another version of the provider than the one that we know.
  const schemas = verbatim ? NO_PROVIDER_SCHEMAS : place.schemas;
  switch (action.op) {
    case 'list_add': {
      const { blocks, entries } = addToList(target, action.path, action.entries, schemas, action.before);
      return blocks.length === 0
        ? []
        : report(blocks, `added ${listed(entries)} to ${formatPath(action.path)}`, action.path);
    }
    case 'list_remove': {
      const { blocks, entries } = removeFromList(target, action.path, action.entries);
      return report(blocks, `removed ${listed(entries)} from ${formatPath(action.path)}`, action.path);
    }
    case 'set': {
      const blocks = setPath(target, action.path, action.value, schemas);
      if (!verbatim) warnIfOptional(target, action.path, place);
      const value = typeof action.value === 'string' ? action.value : argumentCode(target, action.path);
      const isSource = target.kind === 'module' && action.path[0] === 'source';
      const shown = isSource && value !== undefined ? withoutSecrets(value) : value;
      return report(blocks, `set ${formatPath(action.path)} to ${shown}`, action.path);
    }
    case 'remove':
      if (action.path.length > 0)
        return report(removePath(target, action.path), `removed ${formatPath(action.path)}`, action.path);
      module.removeTarget(target);
      return report(target.layers, 'removed the block');
    case 'add_block':
      return report(
        action.blocks.flatMap((block) => place.adder.add(target.base, block, required === true)),
        'added the block',
      );
    case 'add_nested': {
      const blocks = addNested(target, action, schemas);
      return blocks && report(blocks, `added ${formatPath(action.path)}`, action.path);
    }
    case 'replace': {
      const blocks = replaceLines(target, action.path, action, (work) => place.spend(work));
      return report(blocks, `replaced lines of ${formatPath(action.path) || 'the block'}`, action.path);
    }
    case 'write_file':
    case 'remove_file':
    case 'replace_in_file':
      return undefined;
    case 'replace_ref': {
      const { from, to } = action;
      return report(
        replaceReference(module, target, from, to),
        `replaced ${formatPath(from)} with ${formatPath(to)}`,
      );
    }
    case 'require': {
      const path = conditionPath(target.kind);
      return report(
        addCondition(target, action.condition, action.message),
        `added a ${path.at(-1)}: ${action.message}`,
        path,
      );
    }
    case 'remove_provider': {
      const edits = removeProvider(module, target);
      const message = `${target.base.file} no longer configures ${target.address}: the caller must configure that provider.`;
      place.warn({ code: 'provider_removed', message });
      return edits;
    }
    case 'relax_version':
      return relaxVersion(target, action.providers);
    case 'require_provider':
      return requireProvider(module, target, action.requirement);
  }
}

function withoutSecrets(sourceCode: string): string {
  const text = literalValue(parseExpression(sourceCode));
  return typeof text === 'string'
    ? quote(printSource(parseSource(text)))
    : printSource(parseSource(sourceCode));
}

function warnIfOptional(target: DeclaredBlock, path: Path, place: Workplace): void {
  const { block, file } = target.layerFor(path);
  const [dynamic] = optionalParents(block, path, schemaOf(target.kind, target.type, place.schemas));
  if (!dynamic) return;
  const message = `${formatPath(path)} of ${target.address} in ${file} takes effect only when the module generates its dynamic "${dynamic.labels[0]}" block.`;
  place.warn({ code: 'dynamic_block_optional', message });
}
