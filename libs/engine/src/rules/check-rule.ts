import type { Action } from './action';
import { compileEdit, isSwitchedOn } from './compile-rule';
import { FieldError } from './field-error';
import { itemType, paramProblem } from './params';
import { ANY_BLOCK, type PlaceholderScope } from './placeholders';
import {
  type ParamDefinition,
  type ParamValue,
  type RuleDefinition,
  ruleFieldsSchema,
} from './rule-definition';

const SAMPLES: Record<string, string | number | boolean> = { number: 1, bool: true, path: 'a.b' };

function sampleOf(definition: ParamDefinition): ParamValue {
  const sample = SAMPLES[itemType(definition)] ?? 'sample';
  return definition.type.startsWith('list') ? [sample] : sample;
}

/** The kinds of block that an operation makes sense on, where it does not on all. */
const KINDS: Partial<Record<Action['op'], readonly string[]>> = {
  require: ['resource', 'data', 'variable', 'output'],
  remove_provider: ['provider'],
  relax_version: ['terraform', 'provider'],
};

type Params = RuleDefinition['params'];

export const sampleScope = (definitions: Params): PlaceholderScope => ({
  definitions,
  params: Object.fromEntries(Object.entries(definitions).map(([name, param]) => [name, sampleOf(param)])),
  block: ANY_BLOCK,
});

export const defaultProblems = (params: Params) =>
  Object.entries(params).flatMap(([name, param]) => {
    const expected = paramProblem(param, param.default ?? null);
    return expected
      ? [{ path: ['params', name, 'default'], message: `The default must be ${expected}.` }]
      : [];
  });

export const sentenceOf = ({ reason }: FieldError): string =>
  `${reason.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase())}.`;

/** What a schema cannot see: placeholders, paths and HCL, tried with sample parameters. */
function ruleProblems(definition: RuleDefinition): { path: (string | number)[]; message: string }[] {
  const scope = { ...sampleScope(definition.params), verbatim: definition.verbatim };
  const inEdits = definition.edits.flatMap((edit, i) => {
    try {
      isSwitchedOn(edit, scope);
      const { action, match, readsBlock } = compileEdit(edit, scope);
      if (
        match.kind === 'directory' &&
        (action.op !== 'add_block' || readsBlock || edit.when?.has || edit.unless?.has)
      )
        throw new FieldError(
          ['match'],
          'name a kind of block. "dir" alone takes only an "add_block" that reads no block',
        );
      if (
        action.op === 'remove' &&
        action.path.length === 0 &&
        action.expect &&
        action.expect.syntax.kind !== 'block'
      )
        throw new FieldError(['remove', 'expect'], 'without "path", give the whole block');
      const kinds = KINDS[action.op];
      if (kinds?.includes(match.kind) === false)
        throw new FieldError([action.op], `this needs a match on: ${kinds.join(', ')}`);
      return [];
    } catch (error) {
      if (!(error instanceof FieldError)) throw error;
      return [{ path: ['edits', i, ...error.field], message: sentenceOf(error) }];
    }
  });
  return [...defaultProblems(definition.params), ...inEdits];
}

export const ruleDefinitionSchema = ruleFieldsSchema.superRefine(
  (definition, context) => {
    for (const problem of ruleProblems(definition)) context.addIssue({ code: 'custom', ...problem });
  },
  { when: ({ issues }) => issues.length === 0 },
);
