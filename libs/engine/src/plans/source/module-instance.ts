import { posix } from 'node:path';
import { constantOf, type Code } from '../../controls/code/code';
import type { ArgumentScope } from '../../controls/compile/scope';
import type { Context, Surroundings } from '../evaluate/context';
import { converted } from '../evaluate/convert';
import { valueOf } from '../evaluate/evaluate';
import { lazy } from '../maps';
import type { InstanceKey } from '../read/addresses';
import type { PlanContents } from '../read/contents';
import type { Instance, PlannedModule } from '../read/instances';
import { own } from '../read/json';
import { entriesOf, entry } from '../values/collections';
import {
  ANYTHING,
  fromJson,
  isFields,
  isList,
  Listing,
  Unknown,
  type Fields,
  type Value,
} from '../values/value';
import type { ModuleCode } from './module-code';
import type { ModuleCodes } from './module-codes';
import { WrittenBody } from './written-body';

/** A call that makes more instances than this is not followed. */
const MAX_COUNT = 100_000;

/** What all instances of all modules share. */
interface Program extends Pick<Surroundings, 'spend' | 'readFile'> {
  readonly contents: PlanContents;
  readonly codes: ModuleCodes;
  moduleAt(planned: PlannedModule): ModuleInstance;
  referenceTo(instance: Instance): Fields;
}

/** What the names in one instance of a module stand for. */
export class ModuleInstance implements Surroundings {
  readonly shared = new Map<Code, Value>();
  private readonly values = new Map<string, Value>();
  private readonly context: Context = { module: this, bound: new Map() };
  private readonly code: () => ModuleCode;

  constructor(
    private readonly planned: PlannedModule,
    private readonly program: Program,
  ) {
    this.code = lazy(() => program.codes.of(planned.moduleKey));
  }

  spend(steps: number): boolean {
    return this.program.spend(steps);
  }

  readFile(path: string): string | undefined {
    return this.program.readFile(posix.normalize(path));
  }

  lookUp(root: string, name: string): Value {
    const address = `${root}.${name}`;
    return this.once(address, () => {
      if (root === 'var') return this.variable(name);
      if (root === 'local') return this.valueOf(this.code().local(address));
      if (root === 'module') return this.call(name);
      if (root === 'data') return { get: (label) => this.lookUp(address, label), keys: () => [] };
      if (address === 'path.root') return '.';
      if (address === 'path.module') return this.code().source?.dir ?? ANYTHING;
      // Terraform knew it, but the plan does not say it.
      if (address === 'terraform.workspace' || address === 'tofu.workspace') return new Unknown([address]);
      return this.resource(address);
    });
  }

  /** The code of one instance of a block. */
  written(address: string, key: InstanceKey): Fields | Unknown {
    const scope = this.code().scope(address);
    return scope ? new WrittenBody(scope, this.contextOf(address, scope, key)) : ANYTHING;
  }

  /** What is asked for while it is being worked out is part of a ring, and unknown. */
  private once(address: string, compute: () => Value): Value {
    if (!this.values.has(address)) this.values.set(address, ANYTHING).set(address, compute());
    return this.values.get(address) ?? null;
  }

  private valueOf(code: Code | undefined): Value {
    return code ? valueOf(code, this.context) : ANYTHING;
  }

  private contextOf(address: string, scope: ArgumentScope, key: InstanceKey): Context {
    if (typeof key !== 'string')
      return { module: this, bound: new Map([['count', new Map([['index', key ?? 0]])]]) };
    const value = lazy((): Value => {
      const collection = this.once(`${address} for_each`, () => this.valueOf(scope.argument('for_each')));
      if (isList(collection)) return key;
      const found = isFields(collection)
        ? collection.get(key)
        : entriesOf(collection).find((item) => item.key === key)?.value;
      return found === undefined ? new Unknown([collection]) : found;
    });
    const each: Fields = { get: (name) => (name === 'key' ? key : value()), keys: () => ['key', 'value'] };
    return { module: this, bound: new Map([['each', each]]) };
  }

  private variable(name: string): Value {
    const { call } = this.planned;
    const declared = this.code().scope(`var.${name}`);
    const typed = (value: Value) => converted(value, declared?.argument('type'), this.context);
    if (!call) {
      const value = own(own(this.program.contents.variables, name), 'value');
      return value === undefined ? ANYTHING : typed(fromJson(value));
    }
    const parent = this.program.moduleAt(call.parent);
    const scope = parent.code().scope(`module.${call.name}`);
    if (!scope) return ANYTHING;
    const argument = scope.argument(name);
    const given = argument && valueOf(argument, parent.contextOf(`module.${call.name}`, scope, call.key));
    const isMissing =
      given === undefined || (given === null && constantOf(declared?.argument('nullable')) === false);
    if (!isMissing) return typed(given);
    const { variables } = this.program.contents.configuration.modules.get(this.planned.moduleKey) ?? {};
    const fallback = own(own(variables, name), 'default');
    return typed(fallback === undefined ? this.valueOf(declared?.argument('default')) : fromJson(fallback));
  }

  private resource(address: string): Value {
    const instances = this.planned.blocks.get(address) ?? [];
    const [first] = instances;
    const bodies = instances.map((instance) => [instance.key, this.program.referenceTo(instance)] as const);
    if (first && first.key === undefined) return this.program.referenceTo(first);
    if (typeof first?.key === 'string') return new Map(bodies.map(([key, body]) => [String(key), body]));
    if (first) {
      const list = bodies.sort(([a], [b]) => Number(a) - Number(b));
      return list.every(([key], i) => key === i) ? list.map(([, body]) => body) : ANYTHING;
    }
    const scope = this.code().scope(address);
    const collection = scope?.argument('for_each') ?? scope?.argument('count');
    if (!collection) return ANYTHING;
    // A plan may lack what it did not get to, and a data source that nothing reads.
    const size = this.valueOf(collection);
    const isEmpty =
      size instanceof Unknown
        ? this.program.contents.isWhole
        : typeof size === 'number'
          ? size === 0
          : entriesOf(size).length === 0;
    return !isEmpty ? ANYTHING : scope?.argument('for_each') ? new Map() : [];
  }

  private call(name: string): Value {
    const scope = this.code().scope(`module.${name}`);
    const outputs = (key: InstanceKey): Value =>
      this.program.moduleAt(this.planned.child(name, key)).outputs();
    const [forEach, count] = [scope?.argument('for_each'), scope?.argument('count')];
    const keys = [...(this.planned.calls.get(name)?.keys() ?? [])];
    if (scope && (keys.includes(undefined) || (!forEach && !count && keys.length === 0)))
      return outputs(undefined);
    const size = this.once(`module.${name} for_each`, () => this.valueOf(forEach ?? count));
    if (typeof size === 'number' && size <= MAX_COUNT)
      return Array.from({ length: size }, (_, i) => outputs(i));
    const made = isFields(size) ? [...size.keys()] : size;
    if (isList(made) && made.every((key) => typeof key === 'string'))
      return new Map(made.map((key) => [key, outputs(key)]));
    // The plan shows only those instances that hold a resource.
    return new Listing([
      ...keys.map((key) => ({ key: key ?? null, value: outputs(key), isSure: true })),
      entry(ANYTHING, false),
    ]);
  }

  private outputs(): Fields {
    return {
      get: (name) =>
        this.once(`output.${name}`, () =>
          this.valueOf(this.code().scope(`output.${name}`)?.argument('value')),
        ),
      keys: () => this.code().outputs(),
    };
  }
}
