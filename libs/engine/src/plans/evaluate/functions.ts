import { HclSyntaxError } from '@forkless/hcl';
import { parseCode } from '../../controls/code/from-syntax';
import { pairsOf } from '../values/collections';
import { ANYTHING, isFields, OneOf, Unknown, type Value } from '../values/value';
import { collectionFunctions } from './collection-functions';
import { evaluate, type Context } from './evaluate';
import { ofEachOption } from './failure';
import { textFunctions } from './text-functions';

/** Undefined where the result cannot be told. */
export type Apply = (args: readonly Value[]) => Value | undefined;

const FUNCTIONS = new Map([...Object.entries(collectionFunctions), ...Object.entries(textFunctions)]);

/** A function that is not here gives an unknown value. That costs little: what Terraform could work out is in the plan. */
export function callFunction(name: string, args: readonly Value[], context: Context): Value {
  const at = args.findIndex((arg) => arg instanceof OneOf);
  const choice = args[at];
  const apply = (given: readonly Value[]): Value => {
    const value =
      name === 'file' || name === 'templatefile' ? fromFile(given, context) : FUNCTIONS.get(name)?.(given);
    return value === undefined ? (given.length > 0 ? new Unknown(given) : ANYTHING) : value;
  };
  return choice ? ofEachOption(choice, (option) => apply(args.with(at, option))) : apply(args);
}

const END = 'FORKLESS_END_OF_TEMPLATE';

function fromFile([path, variables]: readonly Value[], { module }: Context): Value | undefined {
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
