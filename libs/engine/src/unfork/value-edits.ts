import {
  type Attribute,
  codeKey,
  type Expression,
  meaningOf,
  objectKey,
  type TupleExpression,
} from '@forkless/hcl';
import { isUnorderedList } from '../module/block-meaning';
import { finalObject } from '../operations/site';
import { formatPath, isIndex, isReferenceList, type Path } from '../paths';
import { type Operation, sizeOf } from './edit-group';
import { codeOf, lineEdits, type Piece, valueOf } from './pieces';

type Value = Piece<Expression>;

/** Edits up to this size are read more easily as whole values than as lines. */
const SMALL = 600;
const MAX_ENTRY_LENGTH = 200;

const within = ({ doc }: Piece<Expression | Attribute>, syntax: Expression): Value => ({ doc, syntax });

/** The edits that make one argument of another. Either may be missing. */
export function argumentEdits(
  path: Path,
  parentType: string,
  before: Piece<Attribute> | undefined,
  after: Piece<Attribute> | undefined,
): Operation[] {
  const [old, current] = [before, after].map((each) => each && within(each, each.syntax.value));
  const isReferences = isReferenceList(path) && isUnorderedList(parentType, path.at(-1) ?? '');
  const edits =
    (isReferences ? referenceEdits(path, old, current) : undefined) ?? valueEdits(path, old, current);
  const lines = before && after && sizeOf(edits) > SMALL ? lineEdits(path, before, after) : undefined;
  return lines && sizeOf(lines) < sizeOf(edits) / 2 ? lines : edits;
}

function valueEdits(path: Path, before: Value | undefined, after: Value | undefined): Operation[] {
  if (!after) return before ? [{ remove: { path: formatPath(path), expect: valueOf(before) } }] : [];
  if (before && meaningOf(before.syntax) === meaningOf(after.syntax)) return [];
  const partial = before && (keyEdits(path, before, after) ?? insertions(path, before, after));
  return (
    partial ?? [
      { set: { path: formatPath(path), expect: before ? valueOf(before) : null, value: valueOf(after) } },
    ]
  );
}

function entriesOf(value: Value): Map<string, Value> | undefined {
  const { items = [] } = finalObject(value.syntax) ?? {};
  const entries = new Map(items.map((item) => [objectKey(item) ?? '0', within(value, item.value)]));
  return items.length > 0 && entries.size === items.length && ![...entries.keys()].some(isIndex)
    ? entries
    : undefined;
}

/** For two objects, or two calls of `merge` that differ only in the object at their end. */
function keyEdits(path: Path, before: Value, after: Value): Operation[] | undefined {
  const [old, current] = [entriesOf(before), entriesOf(after)];
  const leadOf = ({ syntax }: Value) =>
    syntax.kind === 'call' ? `(${syntax.args.slice(0, -1).map(meaningOf).join()})` : '';
  if (!old || !current || leadOf(before) !== leadOf(after)) return undefined;
  const kept = [...old.keys()].filter((key) => current.has(key));
  if (kept.length === 0) return undefined;
  const edits = [...new Set([...old.keys(), ...current.keys()])].flatMap((key) =>
    valueEdits([...path, key], old.get(key), current.get(key)),
  );
  return leadOf(before) !== '' && edits.some(({ remove }) => remove) ? undefined : edits;
}

function listed(value: Value, { items }: TupleExpression) {
  return items.map((item) => ({ code: codeOf(within(value, item)), meaning: meaningOf(item) }));
}

/** Entry by entry, so that other rules can add their own. */
function referenceEdits(
  path: Path,
  before: Value | undefined,
  after: Value | undefined,
): Operation[] | undefined {
  const [old, current] = [before, after].map((value) =>
    value ? (value.syntax.kind === 'tuple' ? listed(value, value.syntax) : undefined) : [],
  );
  if (!old || !current || (after && current.length === 0) || old.length + current.length === 0)
    return undefined;
  const lacking = (some: typeof old, others: typeof old) =>
    some.filter(({ meaning }) => !others.some((other) => other.meaning === meaning)).map(({ code }) => code);
  const [added, removed] = [lacking(current, old), lacking(old, current)];
  return [
    ...(added.length > 0 ? [{ list_add: { path: formatPath(path), values: added } }] : []),
    ...(removed.length > 0 ? [{ list_remove: { path: formatPath(path), values: removed } }] : []),
  ];
}

/** For a list that only gained entries. One that changed or went must be there as it was, which `set` makes sure of. */
function insertions(path: Path, before: Value, after: Value): Operation[] | undefined {
  if (before.syntax.kind !== 'tuple' || after.syntax.kind !== 'tuple') return undefined;
  const [old, current] = [listed(before, before.syntax), listed(after, after.syntax)];
  const isPlain = current.every(({ code }) => code.length <= MAX_ENTRY_LENGTH && !code.includes('\n'));
  const isDistinct = () => new Set(current.map(({ code }) => codeKey(code))).size === current.length;
  if (old.length < 2 || !isPlain || !isDistinct()) return undefined;
  const edits: Operation[] = [];
  let values: string[] = [];
  let next = 0;
  for (const entry of [...current, undefined]) {
    if (entry && entry.meaning !== old[next]?.meaning) {
      values.push(entry.code);
      continue;
    }
    const kept = old[next++];
    if (values.length > 0)
      edits.push({
        list_add: { path: formatPath(path), values, ...(entry && kept && { before: kept.code }) },
      });
    values = [];
  }
  return next === old.length + 1 ? edits : undefined;
}
