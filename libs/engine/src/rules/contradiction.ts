import { isDeepStrictEqual } from 'node:util';
import { sameCode } from '@forkless/hcl';
import { isGlob } from '../glob';
import { conditionPath } from '../operations/add-condition';
import { covers, isIgnoreList } from '../operations/change-list';
import { formatPath, nests, related, samePath, type Path } from '../paths';
import type { Action } from './action';
import { matchesAny, type CompiledEdit } from './compile-rule';
import { ANY_BLOCK } from './placeholders';

export interface Contradiction {
  readonly why: string;
  /** It holds whichever blocks the two edits match. */
  readonly moduleWide?: boolean;
}

/** Why `b` cannot hold beside `a` on one block. Each case is seen from one side only: ask both ways round. */
export function contradiction(a: CompiledEdit, b: CompiledEdit): Contradiction | undefined {
  const [x, y] = [a.action, b.action];
  switch (x.op) {
    case 'list_add':
      return y.op === 'list_remove' ? addedAndRemoved(x, y) : undefined;
    case 'set':
      return againstSet(x, y, b);
    case 'remove':
    case 'remove_provider':
      return againstRemoval(x.op === 'remove' ? x.path : [], b);
    case 'write_file':
    case 'remove_file':
      return b.match.kind === 'file' && !isDeepStrictEqual(x, y)
        ? { why: 'both change the content' }
        : undefined;
    case 'replace_ref':
      if (y.op !== 'replace_ref') return undefined;
      if (samePath(x.from, y.from) && !samePath(x.to, y.to))
        return { why: 'they replace one reference with two others' };
      return samePath(x.from, y.to) && samePath(x.to, y.from)
        ? { why: "each undoes the other's replacement" }
        : undefined;
    case 'add_block': {
      const others = y.op === 'add_block' ? y.blocks : [];
      const clash = x.blocks.find(({ names, key }) =>
        others.some((other) => other.key !== key && other.names.some((name) => names.includes(name))),
      );
      const name = clash?.names[0];
      return name === undefined
        ? undefined
        : { why: `they add different blocks named ${name}`, moduleWide: !name.includes(ANY_BLOCK.name) };
    }
    default:
      return undefined;
  }
}

type Of<Op> = Extract<Action, { op: Op }>;
type ListAction = Of<'list_add' | 'list_remove'>;

function addedAndRemoved(add: ListAction, remove: ListAction): Contradiction | undefined {
  const entry = remove.entries.find((gone) => add.entries.some((added) => covers(add.path, added, gone)));
  if (!entry || !related(add.path, remove.path)) return undefined;
  if (isIgnoreList(add.path)) return { why: `one ignores ${entry.code} and the other stops ignoring it` };
  return { why: `one adds ${entry.code} to ${formatPath(add.path)} and the other removes it` };
}

function againstSet(set: Of<'set'>, other: Action, { match }: CompiledEdit): Contradiction | undefined {
  const [first, provider = '', key = 'version'] = set.path;
  if (first === 'required_providers' && key === 'version') {
    const relaxed =
      other.op === 'relax_version' && match.kind === 'terraform' && matchesAny(other.providers, provider);
    const raised = other.op === 'require_provider' && other.requirement.name === provider;
    if (relaxed || raised)
      return { why: `both change the version constraint of ${provider}`, moduleWide: true };
  }
  if (!('path' in other) || other.path.length === 0 || other.op === 'add_nested') return undefined;
  const why = `they give ${formatPath(set.path)} different values`;
  if (other.op !== 'set') return related(set.path, other.path) && other.op !== 'remove' ? { why } : undefined;
  if (first === 'count' && other.path[0] === 'for_each')
    return { why: 'one sets count and the other for_each' };
  const agree = nests(set.path, other.path) && nests(other.path, set.path) && sameCode(set.code, other.code);
  return related(set.path, other.path) && !agree ? { why } : undefined;
}

function againstRemoval(removed: Path, { action, match }: CompiledEdit): Contradiction | undefined {
  const written = writtenPath(action, match.kind);
  if (written === undefined) return undefined;
  if (removed.length > 0) {
    return related(removed, written)
      ? { why: `one removes ${formatPath(removed)} and the other writes ${formatPath(written)}` }
      : undefined;
  }
  // A rule for a whole family of types does not insist that any one resource exists.
  if (match.kind === 'resource' && match.labels.every(isGlob)) return undefined;
  return { why: `one removes the block in which the other writes ${formatPath(written)}` };
}

function writtenPath(action: Action, kind: string): Path | undefined {
  if (action.op === 'set' || action.op === 'list_add' || action.op === 'add_nested') return action.path;
  if (action.op === 'replace' && action.path.length > 0) return action.path;
  return action.op === 'require' ? conditionPath(kind) : undefined;
}
