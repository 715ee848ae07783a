import { itemNamed, variable, type Code, type CodeOf } from './code';
import { addressesIn, referenceOf, rootOf, usesName } from './references';
import { mapChildren, withLoopBody } from './traverse';

/** Code for names (`item`) and for addresses (`local.a`). */
export type Bindings = ReadonlyMap<string, Code>;

/** `wanted`, or it with a number, such that none of the code uses it. */
export function unusedName(wanted: string, codes: readonly Code[]): string {
  let name = wanted;
  for (let n = 2; codes.some((code) => usesName(code, name)); n++) name = `${wanted}_${n}`;
  return name;
}

/** The code with the bindings written in. A loop whose name would capture part of one is renamed. */
export function substitute(code: Code, bindings: Bindings): Code {
  if (!addressesIn(code).some((address) => bindings.has(address) || bindings.has(rootOf(address))))
    return code;
  if (code.kind === 'variable') return bindings.get(code.name) ?? code;
  if (code.kind === 'for') return inLoop(code, bindings);
  const reference = referenceOf(code);
  const bound = reference?.rest.length === 0 ? bindings.get(reference.address) : undefined;
  if (bound) return bound;
  const result = mapChildren(code, (child) => substitute(child, bindings));
  const member =
    result.kind === 'attr' && result.object.kind === 'object' && itemNamed(result.object, result.name);
  return member || result;
}

function inLoop(code: CodeOf<'for'>, outer: Bindings): Code {
  const own = [code.keyName, code.valueName];
  const bindings = new Map([...outer].filter(([name]) => !own.includes(rootOf(name))));
  const inserted = [...bindings.values()];
  const renamed = (name: string): string => {
    if (!inserted.some((value) => usesName(value, name))) return name;
    const others = own.flatMap((other) => (other ? [variable(other)] : []));
    const fresh = unusedName(name, [...bindings.values(), ...others, code]);
    bindings.set(name, variable(fresh));
    return fresh;
  };
  const head = {
    keyName: code.keyName && renamed(code.keyName),
    valueName: renamed(code.valueName),
    collection: substitute(code.collection, outer),
  };
  return withLoopBody({ ...code, ...head }, (part) => substitute(part, bindings));
}
