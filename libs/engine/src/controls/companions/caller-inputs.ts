import { createHash } from 'node:crypto';
import { constantOf, type Code } from '../code/code';
import { addressesIn, rootOf } from '../code/references';
import { instanceKey } from '../compile/instances';
import type { Companion } from '../condition';
import type { ModuleView } from '../module-view';
import { choicesOf, fallbacksOf } from './choices';
import { namingsOf, type Named } from './namings';

/** An input by which a module learns from its caller that the resource behind one of its outputs has a companion. */
export interface CallerInput {
  readonly name: string;
  readonly output: string;
  /** What must hold for the output to name the resource. */
  readonly guards: readonly Code[];
}

/** The inputs that could tell. An output of several instances does not say which one a companion is for. */
export function callerInputsFor(resource: Named, wanted: Companion, module: ModuleView): CallerInput[] {
  if (module.calledBy.length === 0 || instanceKey(resource.scope)) return [];
  return module.module.ofKind('output').flatMap(({ address, name: output }) => {
    const code = module.scope(address)?.argument('value');
    if (!code) return [];
    const namings = namingsOf({ code, name: wanted.via, loops: [] }, resource, module);
    if (namings.length === 0 || holdsSeveral(code, resource, module)) return [];
    return namings.map(({ guards }) => ({ name: inputName(output, wanted), output, guards }));
  });
}

/** Whether the value is a collection that holds the resource's like beside it. */
function holdsSeveral(code: Code, { address }: Named, module: ModuleView): boolean {
  const isAlike = (other: string) => other !== address && rootOf(other) === rootOf(address);
  return choicesOf(code, module).some(({ value }) => {
    const used = module.throughLocals(addressesIn(value));
    return !fallbacksOf(value, module) && used.has(address) && [...used].some(isAlike);
  });
}

/** One that is true by default would vouch for a direct call too. */
export const isDeclared = ({ name }: CallerInput, module: ModuleView): boolean =>
  constantOf(module.scope(`var.${name}`)?.argument('default')) === false;

/** Two controls can ask different things of one type, so the name ends in a digest of the question. */
function inputName(output: string, { companion, via, has }: Companion): string {
  const digest = createHash('sha256')
    .update(JSON.stringify([via, has]))
    .digest('hex');
  return `forkless_${output}_has_${companion.replace(/^[^_]*_/, '')}_${digest.slice(0, 6)}`;
}
