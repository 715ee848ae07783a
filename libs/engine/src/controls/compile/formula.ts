import { operand, treeOf, type Code } from '../code/code';
import { evaluate } from '../code/evaluate';

/** A condition: settled already, or HCL for the plan to settle. */
export type Formula = boolean | Code;

/** What stands between a block and the part of it that is checked: a loop, or a condition. */
export type Wrapper =
  { readonly name: string; readonly over: Code; readonly sized: Code } | { readonly guard: Code };

export function settled(code: Code): Formula {
  const value = evaluate(code);
  return typeof value === 'boolean' ? value : code;
}

export function not(formula: Formula): Formula {
  if (typeof formula === 'boolean') return !formula;
  return formula.startsWith('!') && treeOf(formula).kind === 'unary'
    ? formula.slice(1)
    : `!${operand(formula)}`;
}

// `&&` and `alltrue` give unknown when an earlier part is, which would put a known violation off until apply.
export function allOf(formulas: readonly Formula[]): Formula {
  return combine(formulas, false, (parts) => `!contains([${parts.join(', ')}], false)`);
}

export function anyOf(formulas: readonly Formula[]): Formula {
  const side = (code: Code): Code => (treeOf(code).kind === 'conditional' ? operand(code) : code);
  return combine(formulas, true, (parts) => parts.map(side).join(' || '));
}

function combine(formulas: readonly Formula[], decisive: boolean, join: (parts: Code[]) => Code): Formula {
  if (formulas.includes(decisive)) return decisive;
  const parts = [...new Set(formulas.filter((formula) => typeof formula === 'string'))];
  return parts.length > 1 ? join(parts) : (parts[0] ?? !decisive);
}

/** Whether `body` holds for every item, or for some item, that the wrappers (outermost first) let through. */
export function quantify(wrappers: readonly Wrapper[], every: boolean, body: Formula): Formula {
  return wrappers.reduceRight((inner, wrapper) => {
    if (inner === every) return every;
    return 'guard' in wrapper ? guarded(wrapper.guard, every, inner) : looped(wrapper, every, inner);
  }, body);
}

export interface Member {
  readonly wrappers: readonly Wrapper[];
  readonly body: Formula;
}

/** `quantify` over several members, saying once what they share. `admit` may replace any part of the result. */
export function quantifyAll(
  members: readonly Member[],
  every: boolean,
  admit: (formula: Formula) => Formula,
  assumed: readonly Code[] = [],
): Formula {
  const bare: Formula[] = [];
  const shared = new Map<Wrapper, Member[]>();
  for (const { wrappers, body } of members) {
    const [first, ...rest] = withoutAssumed(wrappers, assumed);
    if (first) shared.set(first, [...(shared.get(first) ?? []), { wrappers: rest, body }]);
    else bare.push(body);
  }
  const wrapped = [...shared].map(([wrapper, inner]) => {
    // A loop may give a name in a guard a new meaning.
    const known = 'guard' in wrapper ? [...assumed, wrapper.guard] : [];
    return admit(quantify([wrapper], every, quantifyAll(inner, every, admit, known)));
  });
  return (every ? allOf : anyOf)([...bare, ...wrapped]);
}

function withoutAssumed(wrappers: readonly Wrapper[], assumed: readonly Code[]): readonly Wrapper[] {
  const first = wrappers.findIndex((wrapper) => !('guard' in wrapper && assumed.includes(wrapper.guard)));
  return first < 0 ? [] : wrappers.slice(first);
}

// Older clients evaluate both sides of `&&`. Only a conditional keeps quiet about the side not taken.
function guarded(guard: Code, every: boolean, body: Formula): Formula {
  const condition = settled(guard);
  if (typeof condition === 'boolean') return condition ? body : every;
  if (typeof body === 'boolean') return body ? asBool(condition) : not(asBool(condition));
  const test = treeOf(condition).kind === 'conditional' ? operand(condition) : condition;
  return `${test} ? ${body} : ${every}`;
}

/** A module may switch on the string "false", which `contains` does not take for false. */
function asBool(code: Code): Code {
  return treeOf(code).kind === 'binary' ? code : `tobool(${code})`;
}

function looped(
  { name, over, sized }: Extract<Wrapper, { name: string }>,
  every: boolean,
  body: Formula,
): Formula {
  if (typeof body === 'boolean') return settled(`length(${sized}) ${every ? '==' : '>'} 0`);
  const answers = `[for ${name} in ${over} : ${body}]`;
  return settled(every ? `!contains(${answers}, false)` : `anytrue(${answers})`);
}

/** Binds `name` as a `dynamic` block or `for_each` does, so that the module's own expressions work unchanged. */
export function iteration(name: string, collection: Code): Wrapper {
  return { name, over: `[for k, v in ${collection} : { key = k, value = v }]`, sized: collection };
}

/** A list of the value's items: none for null, and one for what is no collection. */
export function itemsOf(code: Code): Code {
  return `flatten([for v in [${code}] : v if v != null])`;
}
