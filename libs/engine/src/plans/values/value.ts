import type { Instance } from '../read/instances';
import { isJsonList, isJsonObject, own, type JsonObject } from '../read/json';

export type Primitive = string | number | boolean;

/** An object or a map. A `Map` is one, and others work out a field when it is asked for. */
export interface Fields {
  get(name: string): Value | undefined;
  keys(): Iterable<string>;
  /** It has fields that `keys` cannot list. */
  readonly isOpen?: true;
  /** Set where the object is a whole resource. */
  readonly instance?: Instance | undefined;
}

export type Value = Primitive | null | readonly Value[] | Fields | Unknown;

let serials = 0;

/** A value that only the apply will tell. Its subclasses keep what is known of it. */
export class Unknown {
  /** Two unknown values with the same serial are equal. */
  readonly serial = serials++;

  constructor(/** What it is computed from. */ readonly from: readonly Value[]) {}
}

/** Not even its sources are known. */
export const ANYTHING = new Unknown([]);

export interface Traits {
  readonly isNeverEmpty: boolean;
  readonly hasNoWildcard: boolean;
  /** See `PlanKnowledge.shapeOf`. */
  readonly shape: string | undefined;
}

/** What the provider will compute for one instance, such as its id. */
export class Attribute extends Unknown {
  constructor(
    readonly instance: Instance,
    readonly name: string,
    readonly traits: Traits,
  ) {
    super([]);
  }
}

/** Text with holes. */
export class Text extends Unknown {
  constructor(readonly parts: readonly (string | Unknown)[]) {
    super(parts);
  }
}

/** The JSON text of a value. */
export class Encoded extends Unknown {
  constructor(readonly value: Value) {
    super([value]);
  }
}

export class OneOf extends Unknown {
  constructor(
    readonly options: readonly Value[],
    /** What chooses among them. */ readonly cause: Value = ANYTHING,
  ) {
    super(options);
  }
}

export interface Entry {
  readonly key: Value;
  readonly value: Value;
  /** If not, it stands for any number of such entries, or for none. */
  readonly isSure: boolean;
}

/** A collection of unknown size. */
export class Listing extends Unknown {
  constructor(readonly entries: readonly Entry[]) {
    super(entries.map(({ value }) => value));
  }
}

/** An expression of which a plan's `configuration` gives only the references. */
export class Referring extends Unknown {}

export const isList = (value: Value | undefined): value is readonly Value[] => Array.isArray(value);

export const isPrimitive = (value: Value | undefined): value is Primitive =>
  value !== undefined && typeof value !== 'object';

export const isFields = (value: Value | undefined): value is Fields =>
  typeof value === 'object' && value !== null && !isList(value) && !(value instanceof Unknown);

export function oneOf(values: readonly Value[], cause: Value = ANYTHING): Value {
  const causes = values.flatMap((value) => (value instanceof OneOf ? [value.cause] : []));
  const options = [...new Set(values.flatMap((value) => (value instanceof OneOf ? value.options : [value])))];
  return options.length > 1
    ? new OneOf(options, [cause, ...causes])
    : options[0] === undefined
      ? ANYTHING
      : options[0];
}

/** An expression with one reference is taken for what it refers to, where only an id would make sense. */
export function referent(value: Value): Value {
  const [only = null, ...others] = value instanceof Referring ? value.from : [];
  return only instanceof Unknown && others.length === 0 ? referent(only) : value;
}

class JsonFields implements Fields {
  constructor(private readonly json: JsonObject) {}

  get(name: string): Value | undefined {
    const member = own(this.json, name);
    return member === undefined ? undefined : fromJson(member);
  }

  keys(): string[] {
    return Object.keys(this.json);
  }
}

export function fromJson(json: unknown): Value {
  if (isJsonList(json)) return json.map(fromJson);
  return isJsonObject(json) ? new JsonFields(json) : ((json ?? null) as Primitive | null);
}
