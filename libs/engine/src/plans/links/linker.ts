import { lazy } from '../maps';
import type { Instance } from '../read/instances';
import type { Estate } from '../source/estate';
import { fieldOf, itemsOf, valueAt } from '../values/collections';
import { keyOf } from '../values/texts';
import {
  Attribute,
  isList,
  isPrimitive,
  Listing,
  OneOf,
  referent,
  Referring,
  Text,
  Unknown,
  type Value,
} from '../values/value';
import { Names, type Group } from './names';
import { sourcesOf } from './sources';

export interface Link {
  readonly instances: Group;
  /** If not, any of the instances may be linked, or none. */
  readonly isSure: boolean;
}

/** Siblings may name each other in a ring. */
const MAX_SIBLINGS = 8;

const perhaps = (instances: Group): Link => ({ instances, isSure: false });

/** Tells which resources of one type the argument `via` names. */
export class Linker {
  private readonly names: Names;
  /** The code, read as if the names of this type were unknown, so that each shows whose it is. */
  private readonly traced = lazy(() => this.estate.hiding(this.names.type, this.names.attributes));

  constructor(
    private readonly estate: Estate,
    type: string,
    private readonly via: string,
  ) {
    this.names = new Names(estate, type, via.split('.').at(-1) ?? '');
  }

  linksOf(holder: Instance, value: Value, depth = 0): Link[] {
    if (value instanceof OneOf) {
      const options = value.options.map((option) => this.linksOf(holder, option, depth));
      const isInAll = ({ instances }: Link) =>
        options.every((links) => links.some((link) => link.isSure && link.instances === instances));
      return options.flat().map((link) => ({ ...link, isSure: link.isSure && isInAll(link) }));
    }
    if (isList(value) || value instanceof Listing) {
      return itemsOf(value).flatMap(({ value: item, isSure }) =>
        this.linksOf(holder, item, depth).map((link) => (isSure ? link : perhaps(link.instances))),
      );
    }
    if (value === '' || (!isPrimitive(value) && !(value instanceof Unknown))) return [];
    const name = referent(value);
    const links =
      this.byReference(name) ??
      this.byName(holder, name) ??
      this.throughSibling(name, depth) ??
      (name instanceof Attribute ? undefined : this.byCode(holder, name)) ??
      this.bySources(name);
    return links.filter(({ instances }) => instances.length > 0);
  }

  private surely(instance: Instance): Link[] {
    return [{ instances: this.names.only(instance), isSure: true }];
  }

  private isOfType({ type, isData }: Instance): boolean {
    return type === this.names.type && !isData;
  }

  /** The resource's own id or name, alone or as one part of an ARN or a path. */
  private byReference(value: Value): Link[] | undefined {
    const parts = value instanceof Text ? value.parts : [value];
    const isBreak = (part: Value | undefined, edge: RegExp) =>
      part === undefined || (typeof part === 'string' && edge.test(part));
    const named = parts.findLast(
      (part, i): part is Attribute =>
        part instanceof Attribute &&
        this.isOfType(part.instance) &&
        (this.names.attributes.includes(part.name) || part.traits.hasNoWildcard) &&
        isBreak(parts[i - 1], /[:/]$/) &&
        isBreak(parts[i + 1], /^[:/]/),
    );
    return named && this.surely(named.instance);
  }

  private byName(holder: Instance, name: Value): Link[] | undefined {
    const key = keyOf(name);
    const called = key === undefined ? undefined : this.names.called(key);
    if (!called) return undefined;
    const isArn = called.length === 1 && called[0]?.after?.arn === name;
    const near = isArn ? called : this.names.within(called, holder);
    if (near && near.length <= 1) return near.flatMap((instance) => this.surely(instance));
    // Several have this name, as in two accounts. The code may say which is meant.
    const meant = this.tracedValues(holder).flatMap(
      (value) => this.byReference(referent(value)) ?? this.bySoleSource(value) ?? [],
    );
    const isCalled = ({ instances: [instance] }: Link) =>
      instance &&
      this.names.attributes.some(
        (attribute) => keyOf(fieldOf(this.estate.bodyOf(instance), attribute)) === key,
      );
    return meant.some(isCalled) ? meant.filter(isCalled) : [perhaps(near ?? called)];
  }

  /** Modules order two companions by taking the second's `bucket` from the first's `id`. */
  private throughSibling(value: Value, depth: number): Link[] | undefined {
    if (!(value instanceof Attribute) || !['id', 'arn'].includes(value.name) || depth >= MAX_SIBLINGS)
      return undefined;
    const { instance } = value;
    const { type, noun, argument } = this.names;
    const isLookUp = instance.isData && instance.type === type;
    if (!isLookUp && (value.name !== 'id' || !instance.type.startsWith(`${type}_`))) return undefined;
    const body = this.estate.bodyOf(instance);
    const named = (isLookUp ? this.names.attributes : [noun, argument])
      .map((name) => fieldOf(body, name))
      .find((name) => name);
    return named ? this.linksOf(instance, named, depth + 1) : undefined;
  }

  /** Text around a name that the plan knows already, as in `table/${aws_dynamodb_table.this.name}`. */
  private byCode(holder: Instance, name: Value): Link[] | undefined {
    if (!(name instanceof Text) && !(typeof name === 'string' && /[:/]/.test(name))) return undefined;
    const shown = keyOf(name) ?? '';
    // Under `ignore_changes` the plan's value need not be the code's.
    const isShown = ({ instances: [instance] }: Link) =>
      instance &&
      this.names.attributes.some((attribute) => {
        const key = keyOf(fieldOf(this.estate.bodyOf(instance), attribute));
        return key && `/${shown}/`.replaceAll(':', '/').includes(`/${key.replaceAll(':', '/')}/`);
      });
    const links = this.tracedValues(holder)
      .flatMap((value) => (value instanceof Text && this.byReference(value)) || [])
      .filter(isShown);
    return links.length > 0 ? links : undefined;
  }

  private tracedValues(holder: Instance): Value[] {
    return itemsOf(valueAt(this.traced().writtenOf(holder), this.via)).map(({ value }) => value);
  }

  /** Without the source, an expression that reads nothing unknown but one resource is taken to name it. */
  private bySoleSource(value: Value): Link[] | undefined {
    const [only, ...others] = new Set(
      value instanceof Referring ? sourcesOf(value)?.map(({ instance }) => instance) : [],
    );
    return only && others.length === 0 && this.isOfType(only) ? this.surely(only) : undefined;
  }

  /** Those that a value could name, where nothing says which it does. */
  private bySources(value: Value): Link[] {
    const { names } = this;
    if (!(value instanceof Unknown)) return [perhaps(names.nameless)];
    const sources = sourcesOf(value);
    const isTold = sources?.every(
      ({ instance, attribute }) => this.isOfType(instance) || (attribute && names.isFresh(attribute)),
    );
    if (!sources?.length || !isTold) return [perhaps(names.all)];
    return (
      this.bySoleSource(value) ??
      sources.flatMap(({ instance }) => [
        // Text that only holds a resource's name, as `${name}-logs` does, is another name.
        ...(this.isOfType(instance) &&
        !(
          value instanceof Text &&
          value.parts.some((part) => part instanceof Attribute && part.instance === instance)
        )
          ? [perhaps(names.only(instance))]
          : []),
        perhaps(names.namedAfter(instance)),
      ])
    );
  }
}
