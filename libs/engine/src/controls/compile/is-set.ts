import { binary, call, conditional, constantOf, named, toCode, type Code, type CodeOf } from '../code/code';
import { referenceOf } from '../code/references';
import type { ModuleView } from '../module-view';
import { guarded, not, settled, type Formula } from './formula';

/** How many conditionals within each other are followed: locals may name each other in a ring. */
const MAX_DEPTH = 4;

/**
 * Whether the value is neither null nor empty. The id of a resource that is yet to be made is unknown at plan, which
 * would put the check off and make a warning of it. But it is sure to be set.
 */
export function isSet(code: Code, module: ModuleView): Formula {
  const asked = (value: Code): Formula =>
    settled(binary(binary(value, '!=', null), '&&', binary(value, '!=', '')));

  function told(given: Code, depth: number): Formula | undefined {
    const value = module.resolved(given);
    if (value.kind === 'template')
      return value.parts.some((part) => typeof part === 'string' && part) || undefined;
    if (depth >= MAX_DEPTH) return undefined;
    if (value.kind === 'call') return ofCall(value, depth);
    if (value.kind !== 'conditional') {
      const identity = identityIn(value);
      return identity && !identity.isSplat ? true : undefined;
    }
    const [yes, no] = [told(value.whenTrue, depth + 1), told(value.whenFalse, depth + 1)];
    if (yes === undefined && no === undefined) return undefined;
    return either(value.condition, yes ?? asked(value.whenTrue), no ?? asked(value.whenFalse));
  }

  function ofCall({ name, args, expands }: CodeOf<'call'>, depth: number): Formula | undefined {
    if (name === 'coalesce') return args.some((arg) => told(arg, depth + 1) !== undefined) || undefined;
    const [first, second, ...rest] = args;
    const subject = name === 'join' && constantOf(first) === '' ? second : first;
    const identity = subject && !expands ? identityIn(subject) : undefined;
    if (!identity) return undefined;
    const exists = binary(call('length', named(identity.address)), '>', 0);
    if (identity.isSplat) return ['one', 'join'].includes(name) ? exists : undefined;
    if (name !== 'try' || !second || !identity.isFirst) return undefined;
    const fallback = rest.length > 0 ? call('try', second, ...rest) : second;
    return either(exists, true, told(fallback, depth + 1) ?? asked(call('try', fallback, null)));
  }

  /** The block whose identity the code reads, and whether of all its instances or of the first. */
  function identityIn(value: Code): { address: string; isSplat: boolean; isFirst: boolean } | undefined {
    const { address = '', rest = [] } = referenceOf(value) ?? {};
    const [last, step] = rest.toReversed();
    const block = module.module.find(address);
    const isOwn = block?.kind === 'resource' || block?.kind === 'data';
    if (!isOwn || rest.length > 2 || step?.node.kind === 'attr') return undefined;
    if (!module.knowledge?.isIdentity(block.type, String(last?.value))) return undefined;
    return { address, isSplat: step?.node.kind === 'splat', isFirst: step?.value === 0 };
  }

  return told(code, 0) ?? asked(code);
}

function either(condition: Code, yes: Formula, no: Formula): Formula {
  if (typeof no === 'boolean') return guarded(condition, yes, no);
  return typeof yes === 'boolean'
    ? guarded(toCode(not(condition)), no, yes)
    : conditional(condition, yes, no);
}
