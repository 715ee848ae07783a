import type { SchemaNode } from '../../model/provider-schemas';
import { lazy, remembered } from '../maps';
import type { Instance } from '../read/instances';
import { isJsonList, isJsonObject, own } from '../read/json';
import { asSet, fieldOf } from './collections';
import { writtenBlock, writtenItems } from './pairing';
import type { Place } from './place';
import { choseNull, isUnset } from './unset';
import { ANYTHING, fromJson, isList, type Fields, type Value } from './value';

export type SchemaBody = Readonly<Record<string, SchemaNode>>;

/** Gives the value of what the plan leaves unknown. `written` is null where the code leaves it to the provider. */
export type Filler = (name: string, written: () => Value, body: PlannedBody) => Value;

/** A resource or a nested block as the plan has it. The code is read only for what the plan leaves unknown. */
export class PlannedBody implements Fields {
  private fields: Map<string, Value> | undefined;
  private replaced: { readonly name: string; readonly value: () => Value } | undefined;

  constructor(
    private readonly place: Place,
    private readonly fill: Filler,
    /** It is part of a resource that is yet to be made. */
    readonly isNew: boolean,
    readonly instance?: Instance,
  ) {}

  keys(): Iterable<string> {
    const { known, unknown } = this.place;
    return new Set([known, unknown].flatMap((json) => (isJsonObject(json) ? Object.keys(json) : [])));
  }

  /** Puts another value in the place of one argument. */
  with(name: string, value: () => Value): this {
    this.replaced = { name, value };
    return this;
  }

  get(name: string): Value | undefined {
    if (name === this.replaced?.name) return this.replaced.value();
    const known = own(this.place.known, name);
    const unknown = this.place.unknown === true || own(this.place.unknown, name);
    if (!unknown && (typeof known !== 'object' || known === null))
      return known === undefined ? known : fromJson(known);
    return remembered((this.fields ??= new Map<string, Value>()), name, () =>
      this.read(name, { known, unknown, written: lazy(() => this.written(name)), node: this.nodeOf(name) }),
    );
  }

  /** What the code gives the argument: null where it is unset. */
  written(name: string): Value {
    const node = this.nodeOf(name);
    if (node?.kind === 'attribute' && !node.writable) return null;
    const value = fieldOf(this.place.written(), name);
    if (!isUnset(value)) return value;
    // The provider would have refused that, so the code was misread.
    return node?.kind === 'attribute' && node.required ? ANYTHING : null;
  }

  private nodeOf(name: string): SchemaNode | undefined {
    const { node } = this.place;
    return node?.kind === 'block' && Object.hasOwn(node.children, name) ? node.children[name] : undefined;
  }

  private read(name: string, place: Place): Value {
    const { known, unknown, node } = place;
    if (unknown === true)
      return this.fill(name, () => (choseNull(place.written()) ? null : place.written()), this);
    if (isJsonObject(known === undefined ? unknown : known)) {
      const written = lazy(() =>
        isList(place.written()) ? writtenBlock(place, [known], 0) : place.written(),
      );
      return new PlannedBody({ ...place, written }, this.fill, this.isNew);
    }
    if (!isJsonList(known)) return known === undefined ? ANYTHING : fromJson(known);
    const flags = isJsonList(unknown) ? unknown : [];
    const holes = flags.includes(true) ? writtenItems(place.written(), flags, known.length) : [];
    const items = known.map((item, i) => {
      if (flags[i] === true) return holes[i] ?? ANYTHING;
      if (typeof item !== 'object' || item === null) return fromJson(item);
      return this.read(name, {
        known: item,
        unknown: flags[i],
        node,
        written: lazy(() => writtenBlock(place, known, i)),
      });
    });
    return node && (node.kind === 'block' ? node.nesting : node.type) === 'set' ? asSet(items) : items;
  }
}
