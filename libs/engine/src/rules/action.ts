import { codeKey, parseExpression, sourceOf, walk, type Node } from '@forkless/hcl';
import { EditError } from '../errors';
import { splitBlocks, type NewBlock } from '../operations/add-blocks';
import { listEntry, isIgnoreList, type ListEntry } from '../operations/change-list';
import { tidyExpression, type NewValue } from '../operations/set-path';
import type { Requirement } from '../operations/provider-requirements';
import type { Replacement } from '../lines/find-lines';
import type { NestedBlock } from '../operations/add-nested';
import type { Written } from '../operations/expectations';
import { isReferenceList, parsePath, samePath, type Path } from '../paths';
import { type FieldError, inField } from './field-error';
import { type FileAction, fileActionOf } from './file-action';
import { nestedBlockOf, writtenCode, writtenValue } from './written-code';
import { checkRendered, itemScopes, placeholdersIn, renderText, type PlaceholderScope } from './placeholders';
import { renderBlocks, renderCode, renderPath } from './render-code';
import type { RuleEdit } from './rule-definition';

/** An edit's operation with its placeholders filled. */
export type Action =
  | {
      readonly op: 'list_add' | 'list_remove';
      readonly path: Path;
      readonly entries: readonly ListEntry[];
      readonly before?: ListEntry;
    }
  | {
      readonly op: 'set';
      readonly path: Path;
      readonly code: string;
      readonly value: NewValue;
      /** Null where the rule expects no value. */
      readonly expect?: Written | null;
    }
  | { readonly op: 'remove'; readonly path: Path; readonly expect?: Written }
  | ({ readonly op: 'replace'; readonly path: Path } & Replacement)
  | ({ readonly op: 'add_nested' } & NestedBlock)
  | FileAction
  | { readonly op: 'add_block'; readonly blocks: readonly NewBlock[] }
  | { readonly op: 'replace_ref'; readonly from: Path; readonly to: Path }
  | { readonly op: 'require'; readonly condition: string; readonly message: string }
  | { readonly op: 'remove_provider' }
  | { readonly op: 'relax_version'; readonly providers: readonly string[] }
  | { readonly op: 'require_provider'; readonly requirement: Requirement };

const MAX_EXPANDED_ITEMS = 500;

/** Renders each item of a list, or a single value taken as a list, once for each of its scopes. */
export function renderItems<T>(
  field: FieldError['field'],
  templates: string | readonly string[],
  scope: PlaceholderScope,
  render: (template: string, scope: PlaceholderScope) => T,
): T[] {
  const items: T[] = [];
  let length = 0;
  [templates].flat().forEach((template, i) =>
    inField(typeof templates === 'string' ? field : [...field, i], () => {
      for (const each of itemScopes(template, scope)) {
        items.push(render(template, each));
        checkRendered((length += renderText(template, each).length));
      }
      if (items.length > MAX_EXPANDED_ITEMS)
        throw new EditError(`the list expands past the limit of ${MAX_EXPANDED_ITEMS} items`);
    }),
  );
  return items;
}

export function actionOf(edit: RuleEdit, scope: PlaceholderScope): Action {
  if (edit.match.file !== undefined || edit.write) return fileActionOf(edit);
  const path = (op: string, field: string, template: string | undefined) =>
    template === undefined
      ? []
      : inField([op, field], () => renderPath(template, scope, op === 'replace_ref' ? parsePath : undefined));
  const list = edit.list_add ?? edit.list_remove;
  if (list) {
    const op = edit.list_add ? 'list_add' : 'list_remove';
    const at = path(op, 'path', list.path);
    const before = edit.list_add?.before;
    return {
      op,
      path: at,
      entries: renderItems([op, 'values'], list.values.map(String), scope, (item, each) =>
        entryOf(at, item, each),
      ),
      ...(before !== undefined && {
        before: inField([op, 'before'], () => entryOf(at, String(before), scope)),
      }),
    };
  }
  if (edit.set) {
    const [at, template] = [path('set', 'path', edit.set.path), String(edit.set.value)];
    const action = inField(['set', 'value'], () => setAction(at, template, scope));
    const { expect } = edit.set;
    if (expect === undefined) return action;
    return {
      ...action,
      expect:
        expect === null
          ? null
          : inField(['set', 'expect'], () => writtenValue(renderCode(String(expect), scope))),
    };
  }
  if (edit.replace) {
    const { from, to } = edit.replace;
    return { op: 'replace', path: path('replace', 'path', edit.replace.path), from, to };
  }
  if (edit.add_nested) {
    const at = path('add_nested', 'path', edit.add_nested.path);
    return { op: 'add_nested', ...nestedBlockOf(edit.add_nested, at, scope) };
  }
  if (edit.add_block) {
    const { hcl } = edit.add_block;
    return {
      op: 'add_block',
      blocks: inField(['add_block', 'hcl'], () => splitBlocks(renderBlocks(hcl, scope))),
    };
  }
  if (edit.replace_ref) {
    const { from, to } = edit.replace_ref;
    return { op: 'replace_ref', from: path('replace_ref', 'from', from), to: path('replace_ref', 'to', to) };
  }
  if (edit.require) {
    const { condition, message } = edit.require;
    return {
      op: 'require',
      condition: inField(['require', 'condition'], () => tidyExpression(renderCode(condition, scope))),
      message: inField(['require', 'message'], () => renderText(message, scope)),
    };
  }
  if (edit.relax_version) {
    const providers = renderItems(
      ['relax_version', 'providers'],
      edit.relax_version.providers,
      scope,
      renderText,
    );
    return { op: 'relax_version', providers };
  }
  if (edit.require_provider) return { op: 'require_provider', requirement: edit.require_provider };
  if (edit.remove_provider !== undefined) return { op: 'remove_provider' };
  const expect = edit.remove?.expect;
  return {
    op: 'remove',
    path: path('remove', 'path', edit.remove?.path),
    ...(expect !== undefined && {
      expect: inField(['remove', 'expect'], () => writtenCode(renderCode(String(expect), scope))),
    }),
  };
}

function entryOf(list: Path, template: string, scope: PlaceholderScope): ListEntry {
  const isReference = isReferenceList(list);
  const code = tidyExpression(renderCode(template, scope, isReference));
  const entry = listEntry(list, code);
  if (isIgnoreList(list) && entry.key === 'all')
    throw new EditError('"all" cannot stand in the list. Use "set" with the value all');
  // Only replace_triggered_by takes a computed key, as in aws_instance.a[count.index].
  const isComputed = list.at(-1) === 'replace_triggered_by' && 'object' in parseExpression(code);
  if (isReference && !entry.path && !isComputed) {
    const example = isIgnoreList(list) ? 'spec[0].replicas, without splats' : 'aws_iam_role.this';
    throw new EditError(`${code.slice(0, 100)} is no reference. Write one such as ${example}`);
  }
  return entry;
}

const HOLE = 'THE_CURRENT_VALUE';

/** A value may build on the one it replaces. What already has that form is left, or each pass would wrap it again. */
function setAction(path: Path, template: string, scope: PlaceholderScope): Extract<Action, { op: 'set' }> {
  const render = (current: string | undefined) => {
    const arg = (asked: Path) => (samePath(asked, path) ? current : scope.block.arg(asked));
    return tidyExpression(renderCode(template, { ...scope, block: { ...scope.block, arg } }));
  };
  const code = render(HOLE);
  const wraps =
    !scope.verbatim &&
    placeholdersIn(template).some((each) => each.kind === 'arg' && samePath(each.path, path));
  if (!wraps) return { op: 'set', path, code, value: code };
  // In an expression of that form, what was wrapped is as many nodes from the start as the hole is.
  const place = nodesOf(code).findIndex((node) => node.kind === 'variable' && node.name === HOLE);
  const pieces = codeKey(code).split(codeKey(HOLE));
  const hasForm = (text: string): boolean => {
    const node = nodesOf(text)[place];
    return !!node && isExpression(node) && pieces.join(codeKey(sourceOf({ text }, node))) === codeKey(text);
  };
  const value = (current: string | undefined) =>
    current !== undefined && hasForm(current) ? current : render(current);
  return { op: 'set', path, code, value };
}

const isExpression = ({ kind }: Node): boolean => !['text', 'interpolation', 'if', 'loop'].includes(kind);

function nodesOf(code: string): Node[] {
  const nodes: Node[] = [];
  walk(parseExpression(code), (node) => void nodes.push(node));
  return nodes;
}
