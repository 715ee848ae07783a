import type { ArgumentScope } from '../../controls/compile/scope';
import type { Wrapper } from '../../controls/compile/wrappers';
import { binding, type Context } from '../evaluate/context';
import { valueOf } from '../evaluate/evaluate';
import { remembered } from '../maps';
import { entriesOf, listOf, type Item } from '../values/collections';
import { Unknown, type Fields, type Value } from '../values/value';

const eachOf = (key: Value, value: Value): Fields =>
  new Map([
    ['key', key],
    ['value', value],
  ]);

/** One instance of a block as its code has it. What the code does not set is null. */
export class WrittenBody implements Fields {
  readonly isOpen = true;
  private readonly fields = new Map<string, Value>();

  constructor(
    private readonly scope: ArgumentScope,
    private readonly context: Context,
  ) {}

  keys(): Iterable<string> {
    return [];
  }

  get(name: string): Value {
    return remembered(this.fields, name, () => {
      const code = this.scope.argument(name);
      if (code) return valueOf(code, this.context);
      const blocks = this.scope
        .nested(name)
        .flatMap(({ wrappers, scope }) => expanded(scope, wrappers, this.context, true));
      return blocks.length > 0 ? listOf(blocks) : null;
    });
  }
}

/** The blocks that a `dynamic` one makes. */
function expanded(
  scope: ArgumentScope,
  [wrapper, ...rest]: readonly Wrapper[],
  context: Context,
  isSure: boolean,
): Item[] {
  if (!wrapper) return [{ value: new WrittenBody(scope, context), isSure }];
  if ('is' in wrapper)
    return expanded(scope, rest, binding(context, wrapper.name, valueOf(wrapper.is, context)), isSure);
  if ('guard' in wrapper) {
    const holds = valueOf(wrapper.guard, context);
    return holds === false || holds === 'false'
      ? []
      : expanded(scope, rest, context, isSure && !(holds instanceof Unknown));
  }
  return entriesOf(valueOf(wrapper.over, context)).flatMap((item) =>
    expanded(
      scope,
      rest,
      binding(context, wrapper.name, eachOf(item.key, item.value)),
      isSure && item.isSure,
    ),
  );
}
