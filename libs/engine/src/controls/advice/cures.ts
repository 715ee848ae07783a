import type { Code } from '../code/code';
import { UNKNOWN, type Value } from '../code/functions';
import type { CallPath } from './call-path';
import type { Input } from './trace-inputs';

/** More inputs than this are not tried one by one. */
const MAX_TRIED = 24;

export interface Cure {
  readonly inputs: readonly Input[];
  /** None of the inputs is enough alone. */
  readonly together: boolean;
}

const variableOf = ({ path }: Input): string => path[0] ?? '';

/**
 * Of the inputs that a requirement reads, those that can meet it, starting from the values in `base`. An input that
 * carries the value is preferred to one that only switches something, which has other effects too.
 */
export function curesAmong(
  read: readonly Input[],
  requirement: Code,
  path: CallPath,
  base: ReadonlyMap<string, Value>,
): Cure {
  const inputs = read.toSorted((a, b) => Number(a.gate) - Number(b.gate));
  const names = [...new Set(inputs.map(variableOf))];
  const named = (chosen: readonly string[]): Input[] =>
    chosen.flatMap((name) => inputs.filter((input) => variableOf(input) === name));
  const preferred = (chosen: readonly string[]): string[] => {
    const carriers = chosen.filter((name) => named([name]).some(({ gate }) => !gate));
    return carriers.length > 0 ? carriers : [...chosen];
  };
  const verdict = (changes: readonly (readonly [string, Value])[]): Value =>
    path.estimate(requirement, new Map([...base, ...changes]));
  const open = (chosen: readonly string[]) => chosen.map((name) => [name, UNKNOWN] as const);
  const valuesOf = (name: string): Value[] => (isSwitch(name, path) ? [true, false] : [UNKNOWN]);

  const atFirst = names.length > MAX_TRIED ? UNKNOWN : verdict([]);
  if (atFirst === UNKNOWN) return { inputs: named(preferred(names)), together: false };
  if (atFirst === true) {
    // The defaults comply, so the caller has changed an input that can break it.
    const breaking = names.filter((name) =>
      valuesOf(name).some((value) =>
        value === UNKNOWN ? verdict([[name, value]]) !== true : verdict([[name, value]]) === false,
      ),
    );
    return { inputs: named(breaking.length > 0 ? breaking : preferred(names)), together: false };
  }

  const changing = names.filter((name) => valuesOf(name).some((value) => verdict([[name, value]]) !== false));
  const needed =
    changing.length > 0
      ? []
      : names.reduceRight((kept, name) => {
          const fewer = kept.filter((other) => other !== name);
          return verdict(open(fewer)) === false ? kept : fewer;
        }, names);
  const cures = changing.length > 0 ? preferred(changing) : needed.length > 1 ? needed : [];
  if (cures.length === 0) return { inputs: [], together: false };
  // A switch that is right by default may have been turned, and then nothing else helps.
  const vetoes = names.filter(
    (name) =>
      !cures.includes(name) &&
      isSwitch(name, path) &&
      [true, false].some((value) => verdict([...open(names), [name, value]]) === false),
  );
  return { inputs: named([...cures, ...vetoes]), together: needed.length > 1 };
}

/**
 * The switches that are sure to meet a requirement once they are on. Where a module has one for a companion's
 * setting, it beats the inputs that only might, such as a policy of the caller's own.
 */
export function sureSwitches(
  read: readonly Input[],
  requirement: Code,
  path: CallPath,
  base: ReadonlyMap<string, Value>,
): Input[] {
  const holds = (name: string, value: boolean): boolean =>
    path.estimate(requirement, new Map([...base, [name, value]])) === true;
  const names = [...new Set(read.map(variableOf))].filter((name) => isSwitch(name, path));
  const sure =
    names.length > MAX_TRIED ? [] : names.filter((name) => holds(name, true) && !holds(name, false));
  return read.filter((input) => sure.includes(variableOf(input)));
}

function isSwitch(name: string, { outermost }: CallPath): boolean {
  const type = outermost.scope(`var.${name}`)?.argument('type');
  return type?.kind === 'variable' && type.name === 'bool';
}
