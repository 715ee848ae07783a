import { constantOf, type Code } from '../code/code';
import { evaluate, type Lookup } from '../code/evaluate';
import { UNKNOWN, type Value } from '../code/functions';
import type { Caller, ModuleView } from '../module-view';
import { conform } from './conform';
import { estimatedFunctions } from './estimated-functions';

/** How far up, and along how many ways, a module's callers are followed. */
const [MAX_DEPTH, MAX_PATHS] = [8, 16];

/** Inputs of the outermost module that are not at their defaults; `any` leaves all of them open. */
export type Given = ReadonlyMap<string, Value> | 'any';

const knownPaths = new WeakMap<ModuleView, CallPath[]>();

/** One way from a module that a user calls down to `module`. It estimates values without a plan. */
export class CallPath {
  private readonly lookups = new WeakMap<object, Lookup>();
  private anyInputs: Lookup | undefined;

  constructor(
    readonly module: ModuleView,
    /** The call of `module`, and the way to the module that holds it. */
    readonly above?: { readonly caller: Caller; readonly path: CallPath },
  ) {}

  static to(module: ModuleView, depth = 0): CallPath[] {
    const callers = depth < MAX_DEPTH ? module.callers : [];
    const paths =
      knownPaths.get(module) ??
      callers
        .flatMap((caller) =>
          CallPath.to(caller.module, depth + 1).map((path) => new CallPath(module, { caller, path })),
        )
        .slice(0, MAX_PATHS);
    knownPaths.set(module, paths.length > 0 ? paths : [new CallPath(module)]);
    return knownPaths.get(module) ?? [];
  }

  /** The module whose inputs a user sets. */
  get outermost(): ModuleView {
    return this.above?.path.outermost ?? this.module;
  }

  estimate(code: Code, given: Given): Value {
    return evaluate(code, this.lookupFor(given), estimatedFunctions);
  }

  private lookupFor(given: Given): Lookup {
    if (given === 'any') return (this.anyInputs ??= this.newLookup(given));
    const lookup = this.lookups.get(given) ?? this.newLookup(given);
    this.lookups.set(given, lookup);
    return lookup;
  }

  private newLookup(given: Given): Lookup {
    const values = new Map<string, Value>();
    return (address) => {
      if (!values.has(address)) {
        // Locals may name each other in a ring.
        values.set(address, UNKNOWN);
        const local = this.module.local(address);
        if (local) values.set(address, this.estimate(local, given));
        else if (address.startsWith('var.')) values.set(address, this.variable(address, given));
      }
      return values.get(address) ?? null;
    };
  }

  private variable(address: string, given: Given): Value {
    const declaration = this.module.scope(address);
    const name = address.slice('var.'.length);
    const passed = this.above?.caller.module.scope(this.above.caller.address)?.argument(name);
    const chosen = passed
      ? this.above?.path.estimate(passed, given)
      : this.above
        ? undefined
        : given === 'any'
          ? UNKNOWN
          : given.get(name);
    const fallback = declaration?.argument('default');
    const takesDefault =
      chosen === undefined || (chosen === null && constantOf(declaration?.argument('nullable')) === false);
    return conform(
      takesDefault ? (fallback ? evaluate(fallback) : UNKNOWN) : chosen,
      declaration?.argument('type'),
    );
  }
}
