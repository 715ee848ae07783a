import { FieldError } from './action';
import { compileEdit, isSwitchedOn, type CompiledEdit } from './compile-rule';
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
const KINDS: Partial<Record<CompiledEdit['action']['op'], readonly string[]>> = {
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
  const scope = sampleScope(definition.params);
  const inEdits = definition.edits.flatMap((edit, i) => {
    try {
      isSwitchedOn(edit, scope);
      const { action, match } = compileEdit(edit, scope);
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
