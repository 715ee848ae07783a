import { schemaOf } from '../../module/language-schema';
import type { BlockFacts } from '../../rules/placeholders';
import { factsOf } from '../../run/block-facts';
import { Compiler } from '../compile/compiler';
import type { Formula } from '../compile/formula';
import type { Condition } from '../condition';
import type { ResourceBlock } from '../module-view';
import { editTree, type GuardedEdit } from './edit-tree';
import { planWrites, type BodySite, type Write } from './plan-writes';
import { argumentEdits } from './remedy-edits';
import { editsFor, isExempt, placeholdersOf, type Subject } from './subject';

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
  const compiler = new Compiler(block, subject.module);
  const edits = editsFor(subject, block).flatMap((edit) => {
    const where = edit.where && !edit.add_block ? compiler.compile(edit.where) : true;
    return where ? argumentEdits(edit, placeholdersOf(subject, facts)).map((each) => ({ ...each, where })) : [];
  });
  const site: BodySite = {
    scope,
    asked,
    stays,
    met: edits.length > 0 && compiler.compile(asked),
    path: [],
    route: [],
    schema: schemaOf('resource', target.type, subject.schemas),
    compile: (condition, inner) => compiler.compile(condition, true, inner),
    bodyFor: (name) => ({ doc: target.layerFor(name).doc, body: target.layerFor(name).block.body }),
  };
  const writes = stays === true || site.met === true ? [] : planWrites(editTree(edits), site);
  return { subject, block, edits, site, writes };
}
