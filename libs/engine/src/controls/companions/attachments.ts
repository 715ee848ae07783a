import { object, type Code } from '../code/code';
import { addressesIn } from '../code/references';
import { substitute } from '../code/substitute';
import { instanceWrappers } from '../compile/instances';
import { descend, type ArgumentScope } from '../compile/scope';
import type { Iteration, Wrapper } from '../compile/wrappers';
import type { ModuleView } from '../module-view';
import { partsOf } from './listed-items';
import { namingsOf, type Named } from './namings';
import { withoutResource, withoutValues } from './stand-ins';

/** A block that may name a resource. */
export interface Holder {
  readonly scope: ArgumentScope;
  /** What makes its instances, in the terms of the resource's module. */
  readonly wrappers: readonly Wrapper[];
  /** Puts its own code into those terms. */
  readonly lift: (code: Code) => Code;
}

/** Some instances of a holder, which name the resource. No part reads the resource where that can be helped. */
export interface Attachment extends Holder {
  /** What must hold inside the wrappers for the link to choose the resource. */
  readonly guards: readonly Code[];
  /** The instance that is named; undefined when any will do. */
  readonly key: Code | undefined;
  /** The loops whose values would have read the resource, and are left out. */
  readonly emptied: readonly string[];
}

interface Way extends Holder {
  /** As the module wrote them. */
  readonly loops: readonly Iteration[];
  readonly emptied: readonly string[];
}

export const holderOf = (scope: ArgumentScope): Holder => ({
  scope,
  wrappers: instanceWrappers(scope, true),
  lift: (code) => code,
});

export const isLinked = (
  companion: ArgumentScope,
  via: string,
  resource: Named,
  module: ModuleView,
): boolean => attachmentsOf(holderOf(companion), via, resource, module).length > 0;

/** `via` is the path of the holder's argument that names the resource. `around` are loops that stay outside. */
export function attachmentsOf(
  holder: Holder,
  via: string,
  resource: Named,
  module: ModuleView,
  around: readonly Iteration[] = [],
): Attachment[] {
  const blocks = via.split('.');
  const name = blocks.pop() ?? '';
  const standIn = (code: Code): Code => withoutResource(code, resource, module);
  const guarding = (way: Way, guards: readonly Code[]): Way => ({
    ...way,
    wrappers: [...way.wrappers, ...guards.map((guard) => ({ guard: standIn(guard) }))],
  });

  /** A loop that lists resources one by one becomes one way for each item. */
  function into(way: Way, wrapper: Wrapper, lift: Holder['lift']): Way[] {
    if ('guard' in wrapper) return [guarding(way, [lift(wrapper.guard)])];
    if ('is' in wrapper) return [binding(way, wrapper.name, lift(wrapper.is))];
    const over = lift(wrapper.over);
    const looping = (from: Way, written: Code, kept: Code, emptied: string[]): Way => ({
      ...from,
      wrappers: [...from.wrappers, { ...wrapper, over: standIn(kept) }],
      loops: [...from.loops, { ...wrapper, over: written }],
      emptied: [...from.emptied, ...emptied],
    });
    if (wrapper.holds !== 'entry' || !readsResource(over, resource, module))
      return [looping(way, over, over, [])];
    return partsOf(over, module).map((part) => {
      const inner = guarding(way, part.guards);
      if ('rest' in part) {
        const isEmptied = readsResource(part.rest, resource, module);
        return looping(
          inner,
          part.rest,
          isEmptied ? withoutValues(part.rest) : part.rest,
          isEmptied ? [wrapper.name] : [],
        );
      }
      const entry = object([
        ['key', part.item.key],
        ['value', part.item.value],
      ]);
      return binding(inner, wrapper.name, entry);
    });
  }

  return descend(holder.scope, blocks).flatMap(({ wrappers, scope }) => {
    const link = scope.argument(name);
    if (!link) return [];
    let ways: Way[] = [{ scope, wrappers: [], lift: (code) => code, loops: around, emptied: [] }];
    for (const wrapper of holder.wrappers) ways = ways.flatMap((way) => into(way, wrapper, way.lift));
    for (const wrapper of wrappers)
      ways = ways.flatMap((way) => into(way, wrapper, (code) => way.lift(holder.lift(code))));
    return ways.flatMap(({ loops, ...way }) => {
      const lift = (code: Code): Code => way.lift(holder.lift(code));
      const namings = namingsOf({ code: lift(link), name, loops }, resource, module);
      return namings.map(({ guards, key }) => ({ ...way, lift, guards: guards.map(standIn), key }));
    });
  });
}

const binding = (way: Way, name: string, value: Code): Way => ({
  ...way,
  lift: (code) => substitute(way.lift(code), new Map([[name, value]])),
});

/** Whether the code must wait for the resource, so that a check in that resource cannot read it. */
export const readsResource = (code: Code, { address }: Named, module: ModuleView): boolean =>
  addressesIn(code).some((used) => module.reaches(used, address));
