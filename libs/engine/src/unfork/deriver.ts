import type { Warning } from '../model/outcomes';
import type { PackageFiles } from '../model/package-files';
import { patchPackage } from '../package/patch-package';
import { ruleDefinitionSchema } from '../rules/check-rule';
import { MAX_EDITS, MAX_EDITS_LENGTH, type RuleDefinition, type RuleEdit } from '../rules/rule-definition';
import { blockEdits, titleOf } from './block-edits';
import { type BlockDifference, comparePackages, type Differences } from './compare-packages';
import { type EditGroup, sizeOf } from './edit-group';
import { fileEdits, isResaved } from './file-edits';
import type { CodeReader } from './package-code';

export interface Difference {
  readonly where: string;
  readonly why: string;
}

/** What every derived rule says of itself: each edit is a three-way merge, for one place in one package. */
export const ruleOf = (id: string, edits: readonly RuleEdit[]): RuleDefinition => ({
  id,
  title: id,
  description: '',
  required: true,
  nested: false,
  verbatim: true,
  params: {},
  edits: [...edits],
});

interface Group extends EditGroup {
  /** Chooses a coarser way to write it. False if there is none. */
  readonly coarsen: () => boolean;
}

type Fault = Difference & Partial<Pick<Group, 'coarsen'>>;

export const INVALID_FORK = 'the fork is no valid module';
const DIFFERS = 'the rule would leave it different from the fork';

const isNew = <T>(set: Set<T>, item: T): boolean => set.size < set.add(item).size;

/** Writes the edits, applies them, and remembers what must be written more coarsely next time. */
export class Deriver {
  private readonly asLines = new Set<string>();
  private readonly byFile = new Set<string>();
  private readonly asWhole = new Set<string>();
  /** What was coarsened in this round, which several faults may ask for. */
  private coarsened = new Set<string>();

  constructor(
    private readonly upstream: PackageFiles,
    private readonly wanted: PackageFiles,
    private readonly reader: CodeReader,
  ) {}

  groups(): Group[] {
    const { upstream, wanted } = this;
    this.coarsened = new Set();
    const { blocks, files } = comparePackages(upstream, wanted, this.reader, this.byFile);
    const ofBlocks = blocks.map((block) => ({
      block,
      edits: blockEdits(block, this.asLines.has(idOf(block))),
    }));
    const failed = ofBlocks.filter(({ edits }) => !edits?.length);
    if (failed.map(({ block }) => isNew(this.byFile, block.dir)).includes(true)) return this.groups();
    const resaved = files.length > 0 && isResaved(upstream, wanted);
    return [
      ...ofBlocks.map(({ block, edits = [] }) => ({ ...this.ofBlock(block), edits })),
      ...files.map((path) => {
        const operations = fileEdits(upstream.get(path), wanted.get(path), {
          asWhole: this.asWhole.has(path),
          resaved,
        });
        return {
          ...this.ofFile(path),
          edits: operations.map((operation) => ({ match: { file: path }, ...operation })),
        };
      }),
    ];
  }

  prove(groups: readonly Group[]): { faults: Fault[]; warnings: readonly Warning[] } {
    const edits = groups.flatMap((group) => group.edits);
    const owners = groups.flatMap((group) => group.edits.map(() => group));
    const faultOf = (index: number, why: string): Fault => ({
      where: owners[index]?.title ?? 'the rule',
      why,
      coarsen: owners[index]?.coarsen,
    });
    if (edits.length === 0) return { faults: [], warnings: [] };
    if (edits.length > MAX_EDITS || sizeOf(edits) > MAX_EDITS_LENGTH)
      return { faults: this.tooLarge(groups), warnings: [] };
    const { data: definition, error } = ruleDefinitionSchema.safeParse(ruleOf('fork', edits));
    if (!definition)
      return {
        faults: error.issues.map(({ path, message }) => faultOf(Number(path[1]), message)),
        warnings: [],
      };

    const apply = (files: PackageFiles) =>
      patchPackage({
        files,
        rules: [{ definition }],
        schemas: this.reader.schemas,
        parsed: this.reader.parsed,
      });
    const patched = apply(this.upstream);
    const problems = patched.rules.flatMap((rule) => rule.problems);
    const failed = problems.flatMap(({ edit, why }) => (edit ? faultOf(edit - 1, why) : []));
    const left =
      failed.length > 0 ? failed : this.faultsOf(comparePackages(patched.files, this.wanted, this.reader));
    if (left.length > 0 || problems.length > 0) {
      const unsound = problems.map(({ where, why }) => ({
        where,
        why: `${INVALID_FORK}, since ${why.split('. ')[0]}`,
      }));
      return { faults: left.length > 0 ? left : unsound, warnings: [] };
    }
    // A release that takes the fork's changes over must find nothing left to do.
    const repeated = apply(this.wanted).rules.flatMap((rule) =>
      rule.edits.filter(({ changes, failed }) => changes > 0 || failed),
    );
    const faults = repeated.map(({ edit }) => faultOf(edit - 1, 'the rule would not know its own result'));
    return { faults, warnings: patched.warnings.filter(({ code }) => code === 'rule_code_doubtful') };
  }

  private faultsOf({ blocks, files }: Differences): Fault[] {
    const groups = [...blocks.map((block) => this.ofBlock(block)), ...files.map((path) => this.ofFile(path))];
    return groups.map(({ title, coarsen }) => ({ where: title, why: DIFFERS, coarsen }));
  }

  private tooLarge(groups: readonly Group[]): Fault[] {
    const edits = groups.flatMap((group) => group.edits);
    if (sizeOf(edits) <= MAX_EDITS_LENGTH) {
      const dirs = edits.flatMap(({ match }) => match.dir ?? []);
      const busiest = [...new Set(dirs)].sort((a, b) => countOf(dirs, b) - countOf(dirs, a))[0] ?? '.';
      return [
        {
          where: 'the fork',
          why: `it takes more than the limit of ${MAX_EDITS} edits`,
          coarsen: () => isNew(this.byFile, busiest),
        },
      ];
    }
    const faults: Fault[] = [];
    let size = sizeOf(edits);
    for (const { title, edits } of groups.toSorted((a, b) => sizeOf(b.edits) - sizeOf(a.edits))) {
      if (size > MAX_EDITS_LENGTH)
        faults.push({ where: title, why: 'with it, the edits are past the limit of 1.5 million characters' });
      size -= sizeOf(edits);
    }
    return faults;
  }

  private ofBlock(block: BlockDifference): Omit<Group, 'edits'> {
    const [id, { dir }] = [idOf(block), block];
    const coarsen = () => isNew(this.coarsened, id) && (isNew(this.asLines, id) || isNew(this.byFile, dir));
    return { title: titleOf(block), coarsen };
  }

  private ofFile(path: string): Omit<Group, 'edits'> {
    return { title: path, coarsen: () => isNew(this.asWhole, path) };
  }
}

const idOf = ({ dir, key }: BlockDifference): string => `${dir} ${key}`;
const countOf = (items: readonly string[], item: string): number =>
  items.filter((each) => each === item).length;
