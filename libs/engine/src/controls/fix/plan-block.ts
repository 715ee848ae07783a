import { schemaOf } from '../../module/language-schema';
import type { BlockFacts } from '../../rules/placeholders';
import { factsOf } from '../../run/block-facts';
import type { Formula } from '../compile/formula';
import type { Condition } from '../condition';
import type { ResourceBlock } from '../module-view';
import { testsOn } from './clauses';
import { editTree, type GuardedEdit } from './edit-tree';
import { planWrites, type BodySite, type Write } from './plan-writes';
import { withTestInline } from './policy-local';
import { argumentEdits, pathOfEdit } from './remedy-edits';
import { editsFor, formulaOf, isExempt, placeholdersOf, whereOf, type Subject } from './subject';

/** What a remedy has to do in one resource: the checked one, or a companion of it. */
export interface BlockPlan {
  readonly subject: Subject;
  readonly block: ResourceBlock;
  readonly edits: readonly GuardedEdit[];
  readonly site: BodySite;
  readonly writes: readonly Write[];
}

export function planResource(subject: Subject): BlockPlan {
  const { resource, required } = subject;
  return planBlock(subject, resource, required, isExempt(subject), factsOf(resource.target));
}

export function planBlock(
  subject: Subject,
  block: ResourceBlock,
  asked: Condition,
  stays: Formula,
  facts: BlockFacts,
): BlockPlan {
  const { target, scope } = block;
  const own = { resource: block, module: subject.module };
  const edits = editsFor(subject, block).flatMap((edit) => {
    const where = !edit.add_block && whereOf(own, edit);
    const addsNoBlock = edit.set?.add_blocks === false;
    return where
      ? argumentEdits(edit, placeholdersOf(subject, facts)).map((each) => ({ ...each, where, addsNoBlock }))
      : [];
  });
  const site: BodySite = {
    scope: { ...scope, argument: (name) => withTestInline(subject, block, scope.argument(name)) },
    asked,
    stays,
    met: edits.length > 0 && formulaOf(own, asked),
    path: [],
    route: [],
    planned: new Map(),
    schema: schemaOf('resource', target.type, subject.schemas),
    compile: (condition, inner) => formulaOf(own, condition, inner),
    bodyFor: (name) => ({ doc: target.layerFor(name).doc, body: target.layerFor(name).block.body }),
  };
  const writes = stays === true || site.met === true ? [] : planWrites(editTree(edits), site);
  // Another control's remedy can have written what this one asks for, and then nothing goes with it.
  const isDone =
    edits.some((edit) => testsOn(asked, pathOfEdit(edit)[0] ?? '').length > 0) &&
    !writes.some(({ isAsked }) => isAsked);
  return { subject, block, edits, site, writes: isDone ? [] : writes };
}
