import { append, lazy, remembered } from '../maps';
import type { Instance } from '../read/instances';
import { own } from '../read/json';
import type { Estate } from '../source/estate';
import { fieldOf } from '../values/collections';
import { keyOf } from '../values/texts';
import { Attribute, referent, Unknown, type Value } from '../values/value';
import { sourcesOf } from './sources';

/** Some instances of one type. Equal groups are one object, so that what is worked out for one can be kept. */
export type Group = readonly Instance[];

/** The resources of one type, by all that a link may call them. */
export class Names {
  /** A bucket's name is its `bucket`. */
  readonly noun: string;
  readonly attributes: readonly string[];
  private readonly alone = new Map<Instance, Group>();
  private readonly partitions = new Map<Group, Map<string, Map<string, Instance[]> | undefined>>();
  private readonly index = lazy(() => this.indexed());

  constructor(
    private readonly estate: Estate,
    readonly type: string,
    /** The argument that holds the link, which the resource may have too. */
    readonly argument: string,
  ) {
    this.noun = type.split('_').at(-1) ?? '';
    this.attributes = [...new Set(['id', 'arn', 'name', 'identifier', this.noun, argument])];
  }

  get all(): Group {
    return this.estate.ofType(this.type);
  }

  /** Those whose names could turn out to be any. */
  get nameless(): Group {
    return this.index().nameless;
  }

  only(instance: Instance): Group {
    return remembered(this.alone, instance, () => [instance]);
  }

  called(key: string): Group | undefined {
    const { byKey } = this.index();
    return byKey.get(key) ?? byKey.get(this.estate.knowledge?.plans.nameIn(this.type, key) ?? key);
  }

  /** Those whose names are computed from the instance. */
  namedAfter(source: Instance): Group {
    return this.index().bySource.get(source) ?? [];
  }

  /** Whether no one can foresee the attribute, so that only what refers to it can equal it. */
  isFresh({ instance, name }: Attribute): boolean {
    return !instance.isData && this.estate.knowledge?.plans.isFresh(instance.type, name) === true;
  }

  /** Those of the group that share the holder's region or parent. Undefined where that cannot be told. */
  within(group: Group, holder: Instance): Group | undefined {
    let narrowed = group;
    for (const scope of this.estate.knowledge?.plans.scopesOf(this.type) ?? []) {
      const valueIn = (instance: Instance) => referent(fieldOf(this.estate.bodyOf(instance), scope));
      const [first] = narrowed;
      if (!first || !valueIn(holder) || !valueIn(first)) continue;
      const partitions = remembered(
        this.partitions,
        narrowed,
        () => new Map<string, Map<string, Instance[]> | undefined>(),
      );
      const parts = remembered(partitions, scope, () => this.partition(narrowed, valueIn));
      const key = this.exactKey(valueIn(holder));
      if (!parts || key === undefined) return undefined;
      narrowed = parts.get(key) ?? [];
    }
    return narrowed;
  }

  private partition(
    group: Group,
    valueIn: (instance: Instance) => Value,
  ): Map<string, Instance[]> | undefined {
    const parts = new Map<string, Instance[]>();
    for (const instance of group) {
      const key = this.exactKey(valueIn(instance));
      if (key === undefined) return undefined;
      append(parts, key, instance);
    }
    return parts;
  }

  /** A key that differs for values that differ. */
  private exactKey(value: Value): string | undefined {
    return value instanceof Unknown && !(value instanceof Attribute && this.isFresh(value))
      ? undefined
      : keyOf(value);
  }

  private indexed() {
    const byKey = new Map<string, Instance[]>();
    const bySource = new Map<Instance, Instance[]>();
    const nameless: Instance[] = [];
    for (const instance of this.all) {
      const names = this.attributes
        .map((name) => fieldOf(this.estate.bodyOf(instance), name))
        .filter((name) => name);
      for (const key of new Set(names.map(keyOf))) if (key !== undefined) append(byKey, key, instance);
      const sources = names.filter((name) => name instanceof Unknown).map(sourcesOf);
      for (const source of new Set(sources.flatMap((found) => found ?? []).map((each) => each.instance)))
        append(bySource, source, instance);
      const isForeseeable = sources.some(
        (found) => !found?.some(({ attribute }) => attribute && this.isFresh(attribute)),
      );
      const losesName =
        !instance.isNew && this.attributes.some((name) => own(instance.unknown, name) === true);
      if (isForeseeable || losesName) nameless.push(instance);
    }
    return { byKey, bySource, nameless };
  }
}
