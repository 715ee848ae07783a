import { HclSyntaxError } from '@forkless/hcl';
import type { Code, CodeOf } from '../../controls/code/code';
import { parseCode } from '../../controls/code/from-syntax';
import { pairsOf } from '../values/collections';
import { ANYTHING, isFields, isList, OneOf, Referring, Unknown, type Value } from '../values/value';
import { collectionFunctions } from './collection-functions';
import type { Context, Evaluate } from './context';
import { attempted, fail, ofEachOption } from './failure';
import { textFunctions } from './text-functions';

const FUNCTIONS = new Map([...Object.entries(collectionFunctions), ...Object.entries(textFunctions)]);

/** The name of the call that stands for an expression of which only the references are known. */
export const REFERRING = '(referring)';

export function call({ name, args, expands }: CodeOf<'call'>, context: Context, evaluate: Evaluate): Value {
  const of = (code: Code): Value => evaluate(code, context);
  if (name === 'try') return firstThatWorks(args, of);
  if (name === REFERRING) return new Referring(args.map((arg) => attempted(() => of(arg)) ?? null));
  if (name === 'can') {
    const value = attempted(() => of(args[0] ?? fail()));
    return value !== undefined && (mayFail(value) ? new Unknown([value]) : true);
  }
  const values = args.map(of);
  const last = expands ? (values.pop() ?? null) : [];
  return isList(last)
    ? callFunction(name, [...values, ...last], context, evaluate)
    : new Unknown([...values, last]);
}

/** Of a value that nothing is known of, it is not known either that it is no error. */
const mayFail = (value: Value): boolean => value?.constructor === Unknown;

function firstThatWorks([first, ...rest]: readonly Code[], of: (code: Code) => Value): Value {
  const value = attempted(() => of(first ?? fail()));
  if (value === undefined) return first ? firstThatWorks(rest, of) : fail();
  return mayFail(value) ? new Unknown([value, attempted(() => firstThatWorks(rest, of)) ?? null]) : value;
}

/** A function that is not here gives an unknown value. That costs little: what Terraform could work out is in the plan. */
function callFunction(name: string, args: readonly Value[], context: Context, evaluate: Evaluate): Value {
  const at = args.findIndex((arg) => arg instanceof OneOf);
  const choice = args[at];
  const apply = (given: readonly Value[]): Value => {
    const value =
      name === 'file' || name === 'templatefile'
        ? fromFile(given, context, evaluate)
        : FUNCTIONS.get(name)?.(given);
    return value === undefined ? (given.length > 0 ? new Unknown(given) : ANYTHING) : value;
  };
  return choice ? ofEachOption(choice, (option) => apply(args.with(at, option))) : apply(args);
}

const END = 'FORKLESS_END_OF_TEMPLATE';

function fromFile(
  [path, variables]: readonly Value[],
  { module }: Context,
  evaluate: Evaluate,
): Value | undefined {
  const text = typeof path === 'string' ? module.readFile(path) : undefined;
  if (text === undefined || variables === undefined) return text;
  if (!isFields(variables) || !module.spend(text.length / 16)) return undefined;
  try {
    const code = parseCode(`<<${END}\n${text.replace(/\r?\n$/, '')}\n${END}\n`);
    return evaluate(code, { module, bound: new Map(pairsOf(variables)) });
  } catch (error) {
    if (error instanceof HclSyntaxError) return undefined;
    throw error;
  }
}
