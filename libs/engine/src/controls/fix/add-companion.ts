import { findAttribute, sourceOf, spliceText, type Block, type Splice } from '@forkless/hcl';
import { childOf, schemaOf } from '../../module/language-schema';
import type { TopBlock } from '../../module/top-block';
import { named, tuple, type Code } from '../code/code';
import { fromSyntax } from '../code/from-syntax';
import { substitute } from '../code/substitute';
import { isLinked } from '../companions/attachments';
import { wantedCompanions } from '../control-params';
import { indexInCompanion, type CompanionPlan, type Wish } from './plan-companion';
import { markOf, printed } from './write';

/** Writes the first wish's resource after the one that it serves. */
export function addCompanion(
  wishes: readonly [Wish, ...Wish[]],
  { name, instances }: CompanionPlan,
): TopBlock {
  const [{ subject, companion, template }] = wishes;
  const { resource, module } = subject;
  const { doc } = resource.target.base;
  const bindings = new Map([['count.index', indexInCompanion(resource)]]);
  const reprinted = ({ body }: Block, depth: number): Splice[] => [
    ...body.attributes.map(({ value }) => {
      const code = substitute(fromSyntax(value, template.text), bindings);
      const names = body.attributes.map((each) => each.name);
      return { start: value.start, end: value.end, text: printed(code, doc, depth, names) };
    }),
    ...body.blocks.flatMap((block) => reprinted(block, depth + 1)),
  ];
  const [block] = template.body.blocks as [Block];
  const filled = spliceText(template.text, reprinted(block, 1));
  const body = sourceOf({ text: filled }, { start: block.body.start, end: filled.lastIndexOf('}') }).trim();

  const hasRegion = childOf(schemaOf('resource', companion.companion, subject.schemas), 'region');
  const copied = ['provider', ...(hasRegion ? ['region'] : [])].flatMap((each) => {
    const value = findAttribute(block.body, each) ? undefined : resource.scope.argument(each);
    return value ? [[each, substitute(value, bindings)] as const] : [];
  });
  const lines = (entries: readonly (readonly [string, Code])[]): string =>
    entries.map(([key, value]) => `${key} = ${printed(value, doc, 1, ['provider', key])}`).join('\n');
  const paragraphs = [lines(Object.entries(instances ?? {})), lines(copied), body, lines(orderOf(wishes[0]))];
  const marks = new Set(wishes.map((wish) => markOf(wish.subject.control.id)));
  const code = `resource "${companion.companion}" "${name}" {\n${paragraphs.filter(Boolean).join('\n\n')}\n}`;
  return module.module.addBlock(resource.target.base, [...marks, code].join('\n'));
}

/**
 * A companion that is only made where another exists, as replication needs versioning, comes after that one. It also
 * names the module's own of its type: when a caller switches that on, ours must be deleted first, or it wipes the setting.
 */
function orderOf({ subject: { resource, module }, edit, companion: own }: Wish): [string, Code][] {
  const wanted = [...(edit.where ? wantedCompanions(edit.where) : []), own];
  const earlier = wanted.flatMap(({ companion, via }) =>
    module.resources(companion).filter(({ scope }) => isLinked(scope, via, resource, module)),
  );
  const addresses = [...new Set(earlier.map(({ address }) => address))];
  return addresses.length > 0 ? [['depends_on', tuple(addresses.map((address) => named(address)))]] : [];
}
