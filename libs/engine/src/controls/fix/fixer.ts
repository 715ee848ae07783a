import { HclSyntaxError, sourceOf } from '@forkless/hcl';
import { EditError } from '../../errors';
import type { Warning } from '../../model/outcomes';
import type { DeclaredBlock } from '../../module/declared-block';
import type { ModuleDir } from '../../module/module-dir';
import type { TopBlock } from '../../module/top-block';
import { constraintsOn } from '../../operations/provider-requirements';
import { admitsFrom } from '../../operations/version-constraints';
import type { Path } from '../../paths';
import { newFaults } from '../../soundness/check-soundness';
import { addCompanion } from './add-companion';
import { hasMark, type FixRecord } from './fix-record';
import { ignoreChanges, writtenAmong } from './new-only';
import type { BlockPlan } from './plan-block';
import { planCompanion, type Wish } from './plan-companion';
import { nameLongTest } from './policy-local';
import type { Subject } from './subject';
import { markOf, write } from './write';

/** Makes the planned changes, each wholly or not at all, and keeps the record of them. */
export class Fixer {
  readonly records: FixRecord[] = [];
  /** The plans that left live resources as they are, and at which paths. */
  readonly newOnly: { plan: BlockPlan; paths: Path[]; ignored: string[] }[] = [];
  /** Terraform's and OpenTofu's views of a directory share most blocks. */
  private readonly done = new Map<TopBlock, Set<string>>();

  constructor(
    private readonly modules: readonly ModuleDir[],
    private readonly warn: (warning: Warning) => void,
  ) {}

  /** What does not fit a module is left to the check. */
  attempt<Result>(subjects: readonly Subject[], work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof EditError || error instanceof HclSyntaxError || error instanceof RangeError))
        throw error;
      const why = error instanceof EditError ? error.message : 'its expressions are nested too deeply';
      for (const { control, resource } of subjects) {
        const message = `Control '${control.id}' only checks ${resource.address} in ${resource.target.base.file}, since its remedy does not fit: ${why}.`;
        this.warn({ code: 'fix_skipped', message });
      }
      return undefined;
    }
  }

  edit(whole: BlockPlan): void {
    const { subject, block } = whole;
    const { control, remedy, resource, module } = subject;
    const { target } = block;
    const key = `${control.id} ${resource.address} ${control.checks.indexOf(subject.check)}`;
    const layerOf = ({ path }: BlockPlan['writes'][number]) => target.layerFor(path[0] ?? '');
    const isOpen = (layer: TopBlock) =>
      !this.done.get(layer)?.has(key) && !wasFixed(layer, control.id, module.module);
    const plan = { ...whole, writes: whole.writes.filter((each) => isOpen(layerOf(each))) };
    if (plan.writes.length === 0) return;
    checkProvider(subject);

    const replacing = writtenAmong(control.replaces, plan);
    const paths = [...replacing, ...writtenAmong(remedy.new_only, plan)];
    const saved = target.layers.map((layer) => ({
      layer,
      doc: layer.doc,
      block: layer.block,
      before: layer.text,
    }));
    try {
      for (const each of plan.writes) write(layerOf(each), each, control.id);
      const ignored = ignoreChanges(plan, paths);
      this.checkSound(target, subject);
      if (paths.length > 0) this.newOnly.push({ plan, paths, ignored });
    } catch (error) {
      for (const { layer, doc, block: was } of saved) Object.assign(layer, { doc, block: was });
      throw error;
    }
    const locals = plan.writes.flatMap((each) => nameLongTest(subject, block, each) ?? []);
    const written = [...new Set(plan.writes.map(({ path }) => path.join('.')))].join(', ');
    for (const { layer, before } of saved.filter((each) => each.layer.block !== each.block)) {
      this.done.set(layer, (this.done.get(layer) ?? new Set()).add(key));
      this.records.push({
        control: control.id,
        block: layer,
        action: `set ${written}${paths.length > 0 ? ' for new resources' : ''}`,
        newOnly: paths.length > 0,
        undo: replacing.length > 0 || remedy.irreversible ? 'replaces' : 'reverts',
        before,
        after: layer.text,
      });
    }
    for (const local of locals) {
      const action = `added the test of whether ${block.address} needs the fix`;
      this.records.push({
        control: control.id,
        block: local,
        action,
        newOnly: false,
        undo: 'reverts',
        before: '',
        after: local.text,
      });
    }
  }

  /** Returns the companion, unless none is needed. */
  add(wishes: readonly [Wish, ...Wish[]]): DeclaredBlock | undefined {
    const [{ subject, companion }] = wishes;
    const plan = planCompanion(wishes);
    if (plan.existing || !plan.instances) return undefined;
    checkProvider(subject);
    const { module } = subject.module;
    const block = addCompanion(wishes, plan);
    const target = module.find(`${companion.companion}.${plan.name}`) as DeclaredBlock;
    try {
      this.checkSound(target, subject);
    } catch (error) {
      module.removeTarget(target);
      throw error;
    }
    for (const control of new Set(wishes.map((wish) => wish.subject.control.id))) {
      const action = `added it for each ${subject.resource.address} that has none`;
      this.records.push({
        control,
        block,
        action,
        newOnly: false,
        undo: 'deletes',
        before: '',
        after: block.text,
      });
    }
    return target;
  }

  private checkSound(target: DeclaredBlock, { module: { module }, schemas }: Subject): void {
    const calledBy = (call: DeclaredBlock) => {
      const dir = module.calls.find((each) => each.target.address === call.address)?.dir;
      return this.modules.find((candidate) => candidate.dir === dir);
    };
    const [fault] = newFaults(target, { module, schemas, calledBy });
    if (fault) throw new EditError(fault.why);
  }
}

function checkProvider({ remedy: { min_provider: least }, resource, module }: Subject): void {
  const [provider = ''] = resource.target.type.split('_');
  if (least && !constraintsOn(module.module, provider).every((constraint) => admitsFrom(constraint, least)))
    throw new EditError(
      `it needs version ${least} of the ${provider} provider, which the module does not allow`,
    );
}

/**
 * Whether the block came with this control's fix in it. Only the writing rests on this: the check stays unless the
 * code itself is sure to pass. JSON has no comments, so there the control's message tells.
 */
function wasFixed(layer: TopBlock, control: string, module: ModuleDir): boolean {
  const original = ({ originalDoc, original: block }: TopBlock) => sourceOf(originalDoc, block);
  if (!layer.file.endsWith('.json')) return hasMark(original(layer), markOf(control));
  return module.blocks.some((block) => original(block).includes(`Control '${control}':`));
}
