import { parseControlFile, parseRuleFile, RuleFileError } from '@forkless/catalog';
import { baselineConfigSchema } from '@forkless/model';
import { baseOf, digestOf, fingerprint } from '../baseline/baseline-text';
import { type Item, type ItemName, keyOf } from './items';
import type { Folder, LocalFile } from './read-folder';

/** One item in the folder and on the server. At least one of them has it. */
export interface Pair extends ItemName {
  readonly local: LocalFile | undefined;
  readonly remote: Item | undefined;
  /** Its digest when the two last agreed. Absent: neither had it. */
  readonly base: string | undefined;
  /** Both have it, and it means the same. */
  readonly agree: boolean;
  readonly changedHere: boolean;
  readonly changedThere: boolean;
}

const digest = (item?: Item): string | undefined => item && digestOf(item.text);

function meansSame(a: Item, b: Item): boolean {
  if (a.text === b.text) return true;
  if (a.kind !== 'rule' && a.kind !== 'control') return false;
  const parse = a.kind === 'rule' ? parseRuleFile : parseControlFile;
  try {
    return JSON.stringify(parse(a.text, `${a.id}.yaml`)) === JSON.stringify(parse(b.text, `${b.id}.yaml`));
  } catch (error) {
    if (error instanceof RuleFileError) return false;
    throw error;
  }
}

/** `forkless baseline` keeps its base in the file. Every organization begins with the empty draft. */
function baseIn({ lock }: Folder, name: ItemName, local?: LocalFile): string | undefined {
  const locked = lock?.based_on[keyOf(name)];
  if (name.kind !== 'baseline') return locked;
  return (
    baseOf(local?.source?.text ?? '') ?? locked ?? fingerprint(baselineConfigSchema.parse({ rules: [] }))
  );
}

export function pairUp(folder: Folder, onServer: readonly Item[]): Pair[] {
  const byKey = <Named extends ItemName>(all: readonly Named[]) =>
    new Map(all.map((each) => [keyOf(each), each]));
  const [locals, remotes] = [byKey(folder.files), byKey(onServer)];
  return [...byKey<ItemName>([...onServer, ...folder.files])].map(([key, { kind, id }]) => {
    const [local, remote] = [locals.get(key), remotes.get(key)];
    const base = baseIn(folder, { kind, id }, local);
    return {
      kind,
      id,
      local,
      remote,
      base,
      agree: local?.item !== undefined && remote !== undefined && meansSame(local.item, remote),
      changedHere: (local !== undefined && !local.item) || digest(local?.item) !== base,
      changedThere: digest(remote) !== base,
    };
  });
}
