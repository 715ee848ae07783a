import {
  appendElements,
  codeKey,
  embeddable,
  insertElements,
  literalValue,
  removeElement,
  replaceExpression,
  sourceOf,
  type Block,
  type Expression,
  type HclFile,
  type TupleExpression,
} from '@forkless/hcl';
import { EditError } from '../errors';
import type { ProviderSchemas } from '../model/provider-schemas';
import type { DeclaredBlock } from '../module/declared-block';
import type { TopBlock } from '../module/top-block';
import {
  formatPath,
  IGNORE_CHANGES,
  isReferenceList,
  parsePath,
  samePath,
  startsWith,
  withoutIndexes,
  type Path,
} from '../paths';
import { editUntilDone } from './remove-path';
import { checkIgnorable, checkWritable, schemaNodeAt } from './schema-check';
import { findAll } from './site';
import { writePath } from './write-path';

export interface ListEntry {
  readonly code: string;
  /** Equal for all spellings of one entry. */
  readonly key: string;
  /** In a list of references, the reference. */
  readonly path: Path | undefined;
}

export function listEntry(list: Path, code: string): ListEntry {
  const path = isReferenceList(list) ? parsePath(code) : undefined;
  if (!path) return { code, key: codeKey(code), path };
  const key = formatPath(path);
  // Keys in brackets stay so; quotes around the whole, and `.0`, are legacy.
  return { code: code.includes('["') && !code.startsWith('"') ? code : key, key, path };
}

export const isIgnoreList = (list: Path): boolean => samePath(withoutIndexes(list), IGNORE_CHANGES);

/** Ignoring an attribute ignores all that is in it. */
export function covers(list: Path, outer: ListEntry, inner: ListEntry): boolean {
  return (
    outer.key === inner.key ||
    (isIgnoreList(list) && !!outer.path && !!inner.path && startsWith(inner.path, outer.path))
  );
}

/** `all` in any layer wins, whatever an override says. */
function ignoresAll(target: DeclaredBlock, list: Path): boolean {
  const isAll = (value: Expression) =>
    value.kind === 'tuple'
      ? value.items.some((item) => literalValue(item) === '*')
      : value.kind === 'variable' || literalValue(value) === 'all';
  return (
    isIgnoreList(list) &&
    target.layers.some(({ block }) =>
      findAll(block, list).some((found) => found.kind !== 'block' && isAll(found)),
    )
  );
}

const isNull = (found: Block | Expression) => found.kind === 'literal' && found.value === null;

function asTuple(list: Path, value: Block | Expression): TupleExpression {
  if (value.kind === 'tuple') return value;
  throw new EditError(
    `${formatPath(list)} is no list written out in the code. Use "set" with {{ arg.${formatPath(list)} }} instead`,
  );
}

const entriesOf = (doc: HclFile, list: Path, { items }: TupleExpression) =>
  items.map((item) => ({ item, ...listEntry(list, sourceOf(doc, item)) }));

/** Returns the layers that changed and the entries that were missing. */
export function addToList(
  target: DeclaredBlock,
  list: Path,
  entries: readonly ListEntry[],
  schemas: ProviderSchemas,
  before?: ListEntry,
) {
  const wanted = entries.filter(
    // Nothing can depend on itself, though a wide match may ask for that.
    (entry, i) => entry.key !== target.address && entries.findIndex(({ key }) => key === entry.key) === i,
  );
  if (wanted.length === 0 || ignoresAll(target, list)) return { blocks: [], entries: [] };
  checkWritable(target, list, schemas);
  const node = schemaNodeAt(target, list, schemas);
  if (node?.kind === 'attribute' && (node.type === 'primitive' || node.type === 'map')) {
    throw new EditError(`${formatPath(list)} is no list on ${target.type}. Use "set" instead`);
  }
  const { doc, block } = target.layerFor(list);
  const missingFrom = (tuple: TupleExpression, source: HclFile) => {
    const present = entriesOf(source, list, tuple);
    return wanted.filter((entry) => !present.some((other) => covers(list, other, entry)));
  };
  const lists = findAll(block, list).filter((found) => !isNull(found));
  const missing = lists.length > 0 ? lists.flatMap((each) => missingFrom(asTuple(list, each), doc)) : wanted;
  if (missing.length === 0 && isReferenceList(list)) return { blocks: [], entries: [] };
  if (isIgnoreList(list)) for (const { path } of missing) if (path) checkIgnorable(target, path, schemas);
  const initial = listCode(wanted.map(({ code }) => embeddable(code)));
  const leaf = {
    initial,
    update(source: HclFile, value: Expression) {
      if (isNull(value)) return replaceExpression(source, value, initial);
      const tuple = asTuple(list, value);
      const codes = missingFrom(tuple, source).map(({ code }) => embeddable(code));
      if (codes.length === 0) return [];
      const next = before && entriesOf(source, list, tuple).find(({ key }) => key === before.key);
      return next ? insertElements(source, next.item, codes) : appendElements(source, tuple, codes);
    },
  };
  return { blocks: writePath(target, list, leaf, schemas), entries: missing.length > 0 ? missing : wanted };
}

function listCode(codes: readonly string[]): string {
  const inline = `[${codes.join(', ')}]`;
  return inline.length <= 80 ? inline : `[\n${codes.map((code) => `${code},\n`).join('')}]`;
}

export function removeFromList(target: DeclaredBlock, list: Path, entries: readonly ListEntry[]) {
  const names = entries.map(({ code }) => code).join(', ');
  if (entries.length > 0 && ignoresAll(target, list)) {
    throw new EditError(
      `it has ignore_changes = all, from which ${names} cannot be taken. Leave the rule out for this module, or write one that sets the list`,
    );
  }
  const listed = (layer: TopBlock) =>
    findAll(layer.block, list).flatMap((found) => {
      if (isNull(found)) return [];
      const tuple = asTuple(list, found);
      return entriesOf(layer.doc, list, tuple).map((entry) => ({ ...entry, tuple }));
    });
  const remove = (layer: TopBlock, isGone: (entry: ListEntry) => boolean) =>
    editUntilDone(layer, (doc) => {
      const entry = listed(layer).find(isGone);
      return entry ? removeElement(doc, entry.tuple, entry.item) : [];
    });
  const winner = target.layerFor(list);
  const before = listed(winner);
  const isNamed = (entry: ListEntry) => entries.some(({ key }) => key === entry.key);
  const wider = before.find(
    (outer) => !isNamed(outer) && entries.some((inner) => covers(list, outer, inner)),
  );
  if (wider) {
    throw new EditError(
      `it ignores all of ${wider.key}, from which ${names} cannot be taken. Leave the rule out for this module, or write one that removes ${wider.key}`,
    );
  }
  const blocks: TopBlock[] = remove(winner, isNamed) ? [winner] : [];
  // An override's emptied ignore_changes no longer hides the lists below it.
  if (blocks.length > 0 && isIgnoreList(list) && before.every(isNamed)) {
    blocks.push(...target.layers.filter((layer) => remove(layer, () => true)));
  }
  return { blocks, entries: before.filter(isNamed) };
}
