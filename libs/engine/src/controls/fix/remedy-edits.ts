import type { Path } from '../../paths';
import { renderItems } from '../../rules/action';
import { inField } from '../../rules/field-error';
import type { PlaceholderScope } from '../../rules/placeholders';
import { renderCode } from '../../rules/render-code';
import type { Code } from '../code/code';
import { parseCode } from '../code/from-syntax';
import type { Condition } from '../condition';
import type { RemedyEdit } from '../remedy-definition';
import { addEntries, addStatement, removeEntries, setTo, type Operation } from './operations';

/** The arguments that tell one of several blocks from the others. */
export type BlockKey = Readonly<Record<string, string>>;

/** What an edit does to one argument, with its placeholders filled. */
export interface ArgumentEdit {
  /** The blocks around the argument, outermost first. */
  readonly blocks: readonly { readonly type: string; readonly key?: BlockKey | undefined }[];
  readonly name: string;
  readonly operation: Operation;
  readonly keep?: Condition | false | undefined;
}

export const pathOfEdit = ({ blocks, name }: ArgumentEdit): Path => [...blocks.map(({ type }) => type), name];

function at(path: string, operation: Operation): ArgumentEdit {
  const steps = path.split('.');
  return { blocks: steps.slice(0, -1).map((type) => ({ type })), name: steps.at(-1) ?? '', operation };
}

/** None for an edit that adds a companion. */
export function argumentEdits(edit: RemedyEdit, scope: PlaceholderScope): ArgumentEdit[] {
  const render = (template: string, each = scope): Code => parseCode(renderCode(template, each));
  const valueOf = (op: string, value: unknown): Code => inField([op, 'value'], () => render(String(value)));
  const { set, set_block, add_statement } = edit;
  if (set) return [{ ...at(set.path, setTo(valueOf('set', set.value))), keep: set.keep }];
  if (add_statement)
    return [at(add_statement.path, addStatement(valueOf('add_statement', add_statement.value)))];
  if (set_block) {
    const { path, key, values } = set_block;
    const depth = path.split('.').length - 1;
    return Object.entries(values).map(([name, value]) => {
      const inner = at(`${path}.${name}`, setTo(valueOf('set_block', value)));
      return { ...inner, blocks: inner.blocks.map((block, i) => (i === depth ? { ...block, key } : block)) };
    });
  }
  const list = edit.list_add ?? edit.list_remove;
  if (!list) return [];
  const field = [edit.list_add ? 'list_add' : 'list_remove', 'values'];
  const entries = renderItems(field, list.values.map(String), scope, render);
  return entries.length > 0 ? [at(list.path, (edit.list_add ? addEntries : removeEntries)(entries))] : [];
}
