import type { Code } from '../../controls/code/code';
import type { Value } from '../values/value';

/** What the code of one module's instance can refer to. */
export interface Surroundings {
  /** The value of `ROOT.NAME`. */
  lookUp(root: string, name: string): Value;
  readFile(path: string): string | undefined;
  /** Whether this much more work is allowed. */
  spend(steps: number): boolean;
  /** The values of code that uses no loop's names, which all instances of a block share. */
  readonly shared: Map<Code, Value>;
}

export interface Context {
  readonly module: Surroundings;
  /** `each`, `count`, and the names of loops. */
  readonly bound: ReadonlyMap<string, Value>;
}

export const binding = (context: Context, name: string, value: Value): Context => ({
  module: context.module,
  bound: new Map(context.bound).set(name, value),
});

export type Evaluate = (code: Code, context: Context) => Value;

/** A function. Undefined where the result cannot be told. */
export type Apply = (args: readonly Value[]) => Value | undefined;
