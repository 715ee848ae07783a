import { index, named, object, type Code } from '../code/code';
import { isSameCode } from '../code/one-line';
import { addressesIn, referenceOf, referencesIn, usesName } from '../code/references';
import { substitute } from '../code/substitute';
import { walkCode } from '../code/traverse';
import { instanceKey } from '../compile/instances';
import type { Iteration } from '../compile/wrappers';
import type { ModuleView, ResourceBlock } from '../module-view';
import { choicesOf, fallbacksOf } from './choices';

/** A resource as a link can name it. Seen from the module that calls its own, it is an `output` of that call. */
export interface Named extends ResourceBlock {
  readonly output?: string;
}

/** One way in which a link names the resource. */
export interface Naming {
  /** What must hold for the link to choose it. */
  readonly guards: readonly Code[];
  /** The instance that is named; undefined when any will do. */
  readonly key: Code | undefined;
}

export interface Link {
  readonly code: Code;
  /** The argument that holds it. */
  readonly name: string;
  /** The loops around it, outermost first. */
  readonly loops: readonly Iteration[];
}

/** Locals and siblings may name each other in a ring. */
const MAX_STEPS = 200;

/** When the link names the resource: by a reference, by the same name, or through a sibling. */
export function namingsOf(link: Link, resource: Named, module: ModuleView): Naming[] {
  // A bucket's name is its `bucket`.
  const noun = resource.target.type.split('_').at(-1) ?? '';
  const names = resource.output
    ? []
    : [link.name, 'name', noun].flatMap((name) => resource.scope.argument(name) ?? []);
  const isOwnName = (code: Code) =>
    names.some((name) => isSameCode(module.resolved(name), module.resolved(code)));
  let steps = 0;

  function find(code: Code, loops: readonly Iteration[]): Naming[] {
    if (++steps > MAX_STEPS) return [];
    if (isOwnName(code)) return [{ guards: [], key: keyIn(module.resolved(code), loops) }];
    const byChoice = choicesOf(code, module).map(({ guards, value }) => ({
      guards,
      found: inValue(value, loops),
    }));
    const [only] = byChoice[0]?.found ?? [];
    const isSame = ({ guards, key }: Naming) => guards.length === 0 && key === undefined;
    if (only && byChoice.every(({ found }) => found.some(isSame))) return [{ guards: [], key: undefined }];
    return byChoice.flatMap(({ guards, found }) => found.map((naming) => under(guards, naming)));
  }

  function inValue(value: Code, loops: readonly Iteration[]): Naming[] {
    if (isOwnName(value)) return [{ guards: [], key: keyIn(value, loops) }];
    const fallbacks = fallbacksOf(value, module);
    if (fallbacks) {
      const found: Naming[] = [];
      const passed: Code[] = [];
      for (const { value: each, skipped } of fallbacks) {
        const own = find(each, loops);
        found.push(...own.map((naming) => under(passed, naming)));
        if (own.some(({ guards }) => guards.length === 0)) break;
        passed.push(...skipped);
      }
      return found;
    }
    const pieces = textPieces(value).filter((piece) => refersTo([piece], resource, module));
    if (pieces.length > 0) return pieces.flatMap((piece) => find(piece, loops));
    const sources = loops.reduceRight(
      (codes, { name, over }) => (codes.some((code) => usesName(code, name)) ? [...codes, over] : codes),
      [value],
    );
    if (refersTo(sources, resource, module)) return [{ guards: [], key: keyIn(value, loops) }];
    return throughSibling(value, loops);
  }

  /** Modules order two companions by taking the second's `bucket` from the first. */
  function throughSibling(value: Code, loops: readonly Iteration[]): Naming[] {
    const { address = '', rest = [] } = referenceOf(value) ?? {};
    const read = String(rest.at(-1)?.value);
    const isSibling =
      !address.startsWith(`${resource.target.type}.`) && !/^(var|local|module)\./.test(address);
    const sibling = isSibling && ['id', link.name, noun].includes(read) ? module.scope(address) : undefined;
    const own =
      sibling?.argument(read) ??
      (read === 'id' ? (sibling?.argument(noun) ?? sibling?.argument(link.name)) : undefined);
    if (!sibling || !own) return [];
    if (!usesName(own, 'each') && !usesName(own, 'count')) return find(own, []);
    const [forEach, picked] = [sibling.argument('for_each'), rest[0]?.node];
    if (forEach && picked?.kind === 'index' && module.resolved(forEach).kind === 'object') {
      const each = object([
        ['key', picked.key],
        ['value', index(forEach, picked.key)],
      ]);
      return find(substitute(own, new Map([['each', each]])), loops);
    }
    const isLinked = find(own, forEach ? [{ name: 'each', over: forEach, holds: 'entry' }] : []).length > 0;
    return isLinked ? [{ guards: [], key: keyIn(value, loops) }] : [];
  }

  function keyIn(value: Code, loops: readonly Iteration[]): Code | undefined {
    if (!instanceKey(resource.scope)) return undefined;
    const isResource = (node: Code | undefined) => !!node && referenceOf(node)?.address === resource.address;
    let key: Code | undefined;
    walkCode(value, (node) => {
      if (node.kind === 'index' && isResource(node.object)) key = node.key;
      else if (node.kind === 'call' && node.name === 'element' && isResource(node.args[0]))
        key = node.args[1];
      // A key inside a loop may use a name that only the loop binds.
      return node.kind !== 'for';
    });
    const loop = loops.findLast(({ name, holds }) => holds && usesName(value, name));
    return key ?? (loop && named(`${loop.name}.${loop.holds === 'index' ? 'index' : 'key'}`));
  }

  return find(link.code, link.loops);
}

const under = (guards: readonly Code[], naming: Naming): Naming => ({
  ...naming,
  guards: [...guards, ...naming.guards],
});

/** What a text is put together from, as an ARN is from a name. */
function textPieces(code: Code): readonly Code[] {
  if (code.kind === 'template') return code.parts.filter((part) => typeof part !== 'string');
  return code.kind === 'call' && code.name === 'format' ? code.args : [];
}

export function refersTo(codes: readonly Code[], { address, output }: Named, module: ModuleView): boolean {
  const direct = codes.flatMap(referencesIn).map((reference) => module.resolved(reference));
  const used = module.throughLocals(direct.flatMap(addressesIn));
  if (!output || !used.has(address)) return used.has(address);
  const all = [...codes, ...direct, ...[...used].flatMap((name) => module.local(name) ?? [])];
  let readsOutput = false;
  for (const code of all)
    walkCode(code, (node) => ((readsOutput ||= node.kind === 'attr' && node.name === output), true));
  return all.flatMap(referencesIn).some((code) => {
    const reference = referenceOf(code);
    const read = reference?.rest.find(({ node }) => node.kind === 'attr');
    // `for_each = module.vpc` takes the whole call, and `each.value.id` its output.
    return reference?.address === address && (read ? read.value === output : readsOutput);
  });
}
