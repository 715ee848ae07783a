import { append, remembered } from '../maps';
import type { Instance } from '../read/instances';
import type { Estate } from '../source/estate';
import { valueAt } from '../values/collections';
import type { Value } from '../values/value';
import { type Link, Linker } from './linker';
import type { Group } from './names';

/** Which resources name which. Each kind of companion is indexed once, when a control first asks for it. */
export class Links {
  private readonly linkers = new Map<string, Linker>();
  private readonly indexes = new Map<string, Map<Instance, Link[]>>();

  constructor(private readonly estate: Estate) {}

  /** The resources of `type` that this value of the holder's argument `via` names. */
  namedBy(holder: Instance, via: string, value: Value, type: string): Link[] {
    if (this.estate.ofType(type).length === 0) return [];
    return remembered(this.linkers, `${type} ${via}`, () => new Linker(this.estate, type, via)).linksOf(
      holder,
      value,
    );
  }

  /** The resources of `type` whose argument `via` names the instance. */
  companionsOf(instance: Instance, type: string, via: string): readonly Link[] {
    const index = remembered(this.indexes, `${instance.type} ${type} ${via}`, () =>
      this.indexed(instance.type, type, via),
    );
    return index.get(instance) ?? [];
  }

  private indexed(named: string, type: string, via: string): Map<Instance, Link[]> {
    const [sure, unsure] = [new Map<Group, Instance[]>(), new Map<Group, Instance[]>()];
    for (const companion of this.estate.ofType(type)) {
      for (const link of this.namedBy(companion, via, valueAt(this.estate.bodyOf(companion), via), named))
        append(link.isSure ? sure : unsure, link.instances, companion);
    }
    const index = new Map<Instance, Link[]>();
    for (const groups of [sure, unsure]) {
      for (const [group, instances] of groups) {
        const link = { instances, isSure: groups === sure };
        for (const instance of group) append(index, instance, link);
      }
    }
    return index;
  }
}
