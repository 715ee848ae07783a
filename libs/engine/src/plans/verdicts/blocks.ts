import { fieldOf, isText, itemsOf } from '../values/collections';
import { isFields, Unknown, type Value } from '../values/value';
import { forAnyOption, overItems, type Truth } from './truth';

/** Whether `holds` is true of every block at the path, or of some. */
export function overBlocks(
  value: Value,
  [name, ...rest]: readonly string[],
  isEvery: boolean,
  holds: (block: Value) => Truth,
): Truth {
  if (name === undefined) return holds(value);
  return overObjects(fieldOf(value, name), isEvery, (block) => overBlocks(block, rest, isEvery, holds));
}

export function overObjects(list: Value, isEvery: boolean, holds: (block: Value) => Truth): Truth {
  return forAnyOption(list, (option) =>
    overItems(itemsOf(option), isEvery, (item) =>
      forAnyOption(item, (block) =>
        isFields(block) || (block instanceof Unknown && !isText(block)) ? holds(block) : isEvery,
      ),
    ),
  );
}
