import { binary, toCode, type Code } from '../code/code';
import { usesName } from '../code/references';
import type { Formula } from '../compile/formula';
import { switchOf } from '../compile/instances';
import { quantify, type Wrapper } from '../compile/wrappers';

/** Whether `body` holds for some item. A `count` whose index nothing reads is asked only whether it is above zero. */
export function forSome(wrappers: readonly Wrapper[], body: Formula): Formula {
  return wrappers.reduceRight((inner, wrapper) => {
    const count = countOf(wrapper);
    const isRead = 'name' in wrapper && usesName(toCode(inner), wrapper.name);
    return quantify(
      [count && !isRead ? { guard: switchOf(count) ?? binary(count, '>', 0) } : wrapper],
      false,
      inner,
    );
  }, body);
}

function countOf(wrapper: Wrapper): Code | undefined {
  const isCount = 'over' in wrapper && wrapper.holds === 'index';
  return isCount && wrapper.over.kind === 'call' ? wrapper.over.args[0] : undefined;
}
