import type { Code, CodeOf } from '../../controls/code/code';
import { entriesOf, isText, listOf } from '../values/collections';
import { isList, Unknown, type Value } from '../values/value';
import type { Context } from './context';
import { ofEachOption } from './failure';
import { member } from './operators';

type Step = CodeOf<'attr' | 'index' | 'splat'>;
type ValueOf = (code: Code) => Value;

const hasSplat = (code: Code): boolean =>
  code.kind === 'splat' || ('object' in code && hasSplat(code.object));

export function traverse(code: Step, context: Context, of: ValueOf): Value {
  const { object } = code;
  if (code.kind === 'attr' && object.kind === 'variable' && !context.bound.has(object.name))
    return context.module.lookUp(object.name, code.name);
  if (code.kind === 'attr' && !hasSplat(code)) return member(of(object), code.name);
  const steps: Step[] = [];
  for (let step: Code = code; 'object' in step; step = step.object) steps.unshift(step);
  const splat = steps.findIndex(({ kind }) => kind === 'splat');
  const [first = code, ...rest] = splat < 0 ? [code] : steps.slice(splat);
  return follow(of(first.object), [first, ...rest], of);
}

/** The steps after a splat take from each item. */
function follow(value: Value, [step, ...rest]: readonly Step[], of: ValueOf): Value {
  if (!step) return value;
  if (step.kind !== 'splat')
    return follow(member(value, step.kind === 'attr' ? step.name : of(step.key)), rest, of);
  return ofEachOption(value, (list) => {
    const isOne = !isList(list) && (!(list instanceof Unknown) || isText(list));
    const entries = entriesOf(list === null ? [] : isOne ? [list] : list);
    return listOf(entries.map((item) => ({ ...item, value: follow(item.value, rest, of) })));
  });
}
