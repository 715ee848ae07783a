import { findAttribute, type Block, type Body, type HclFile } from '@forkless/hcl';
import { EditError } from '../../errors';
import { contentOf, nestedBlocks } from '../../module/declared-block';
import { bodyOf, childOf, type BodySchema } from '../../module/language-schema';
import type { Path } from '../../paths';
import { NULL, object, tuple, type Code } from '../code/code';
import { isSameCode } from '../code/one-line';
import { anyOf, not, settled, type Formula } from '../compile/formula';
import { blockScope, valueScope, type ArgumentScope } from '../compile/scope';
import type { Condition } from '../condition';
import { alternativesTo, clauseOn, inside, testsOn } from './clauses';
import { addsBlock, whereAny, type EditTree } from './edit-tree';
import { fixedArgument, type Site } from './fix-argument';
import { casesOf, choice } from './plain';

/** An argument to write, or a block to add for the instances that `unless` does not spare. */
export type Write = {
  /** The names down to the argument or block. */
  readonly path: Path;
  /** Which block of each body leads to its parent. Blocks are only appended, so these stay true. */
  readonly route: readonly number[];
  /** The control asks for it, whereas others only go with one that it asks for. */
  readonly isAsked: boolean;
} & ({ readonly value: Code } | { readonly tree: EditTree; readonly unless: Formula });

export interface BodySite extends Site {
  readonly path: Path;
  readonly route: readonly number[];
  readonly schema: BodySchema;
  /** The block stands for several, and the plan says which of them has the edits' key. */
  readonly hasManyKeys?: boolean;
  /** The values planned so far, by place: edits with different keys may reach one dynamic block. */
  readonly planned: Map<string, Code>;
  /** The body that decides a name, since an override file can replace any one. */
  bodyFor(name: string): { doc: HclFile; body: Body };
}

/** What is left to write in a block for its edits to have taken effect. */
export function planWrites(tree: EditTree, site: BodySite): Write[] {
  const values = [...tree.arguments].flatMap(([name, edits]) => {
    const isAsked = testsOn(site.asked, name).length > 0;
    const node = childOf(site.schema, name);
    const isRequired = node?.kind === 'attribute' && node.required && site.scope.argument(name);
    // Each key would wrap it once more, and a caller who passes in whole blocks has to give it anyway.
    if (isRequired && !isAsked && site.hasManyKeys) return [];
    const place = [site.path[0], ...site.route, name].join('.');
    const value = fixedArgument(
      name,
      site.planned.get(place) ?? site.scope.argument(name) ?? NULL,
      edits,
      site,
    );
    if (value) site.planned.set(place, value);
    return value ? [{ path: [...site.path, name], route: site.route, isAsked, value }] : [];
  });
  return [...values, ...tree.blocks.flatMap((child) => planBlocks(child, site))];
}

export const forEachUnless = (unless: Formula): Code => choice(unless, tuple([]), tuple([1]));

/** Mends the nested blocks of one type, and adds one where the instance needs it and has none. */
function planBlocks(tree: EditTree, site: BodySite): Write[] {
  const { type, key = {} } = tree;
  const { doc, body } = site.bodyFor(type);
  if (findAttribute(body, type)) throw new EditError(`${type} is assigned a value, not written as blocks`);
  const [node, blocks] = [childOf(site.schema, type), nestedBlocks(body, type)];
  const compile = (condition: Condition | undefined, scope = site.scope): Formula =>
    condition ? site.compile(condition, scope) : false;
  const scopeWith = (kept: readonly Block[]): ArgumentScope => {
    const own = blockScope(() => ({ doc, body: { ...body, blocks: kept } }));
    return { ...site.scope, nested: (name) => (name === type ? own : site.scope).nested(name) };
  };

  const clause = clauseOn(site.asked, type);
  const keyNames = Object.keys(key);
  const hasKey: Condition = { all: Object.entries(key).map(([path, is]) => ({ path, is })) };
  const keyScope = valueScope(object(Object.entries(key)));
  const fitsKey = (asked: Condition) =>
    keyNames.every((name) => compile(clauseOn(asked, name) ?? hasKey, keyScope) !== false);
  const asked = clause && inside(clause, type, fitsKey);
  // Such a key only names the block that we add: any other may meet the control as well.
  const isOurs = keyNames.length > 0 && keyNames.every((name) => testsOn(asked, name).length === 0);

  const unless = (others: readonly Block[]): Formula => {
    const scope = scopeWith(others);
    const isThere = compile(isOurs ? clause : { some: type, has: hasKey }, scope);
    return anyOf([
      site.stays,
      clause ? compile(clause, scopeWith([])) : site.met,
      not(whereAny(tree)),
      isThere,
    ]);
  };
  const isFallback = (block: Block): boolean => {
    const forEach =
      block.type === 'dynamic' && blockScope(() => ({ doc, body: block.body })).argument('for_each');
    if (!forEach || forEach.kind !== 'conditional') return false;
    return isSameCode(forEach, forEachUnless(unless(blocks.filter((other) => other !== block))));
  };
  const spared = !addsBlock(tree) || blocks.some(isFallback) || unless(blocks);
  if (spared !== true && blocks.length > 0 && node?.kind === 'block' && node.nesting === 'single')
    throw new EditError(`its ${type} block is dynamic, and no second one may stand beside it`);

  const occursOnce =
    (node?.kind === 'block' && (node.nesting === 'single' || node.maxItems === 1)) ||
    (blocks.length === 1 && blocks[0]?.type !== 'dynamic');
  // Among several rules, say, one that is switched off stays so where another is on.
  const oneIsEnough =
    !occursOnce &&
    keyNames.length === 0 &&
    [...tree.arguments.keys()].some((name) => testsOn(asked, name).length > 0) &&
    compile(clause, scopeWith([])) !== true;
  const stays = anyOf([site.stays, compile(clause && (oneIsEnough ? clause : alternativesTo(clause, type)))]);
  const path = [...site.path, type];

  const mended = blocks.flatMap((block) => {
    const content = contentOf(block);
    if (!content) throw new EditError(`its dynamic ${type} block has no content`);
    const bodyFor = () => ({ doc, body: content.body });
    const scope = blockScope(bodyFor);
    const isMeant = compile(hasKey, scope);
    if (isOurs && isMeant !== true) return [];
    const steps = [
      body.blocks.indexOf(block),
      ...(content === block ? [] : [block.body.blocks.indexOf(content)]),
    ];
    const met = asked ? compile(asked, scope) : !!clause || site.met;
    const inner = { ...site, scope, bodyFor, path, asked, met, schema: bodyOf(node) };
    return planWrites(tree, {
      ...inner,
      hasManyKeys: typeof isMeant !== 'boolean',
      route: [...site.route, ...steps],
      stays: anyOf([within(block, doc, stays), not(isMeant)]),
    });
  });
  return spared === true
    ? mended
    : [...mended, { path, route: site.route, isAsked: !!clause, tree, unless: spared }];
}

/** Leaves out the cases for which a block that a remedy added is not made. */
function within(block: Block, doc: HclFile, stays: Formula): Formula {
  const forEach = blockScope(() => ({ doc, body: block.body })).argument('for_each');
  if (block.type !== 'dynamic' || forEach?.kind !== 'conditional') return stays;
  const never = [forEach.condition, not(forEach.condition)].find((each) =>
    isSameCode(forEachUnless(each), forEach),
  );
  const excluded = casesOf(never ?? false);
  return anyOf(
    casesOf(stays)
      .filter((each) => !excluded.some((other) => isSameCode(other, each)))
      .map(settled),
  );
}
