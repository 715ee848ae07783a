import { FieldError } from './action';
import { compileEdit, isSwitchedOn, scopeOf, type CompiledEdit } from './compile-rule';
import { itemType, paramProblem } from './params';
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

/** What a schema cannot see: placeholders, paths and HCL, tried with sample parameters. */
function ruleProblems(definition: RuleDefinition): { path: (string | number)[]; message: string }[] {
  const params = Object.entries(definition.params);
  const scope = scopeOf(
    definition,
    Object.fromEntries(params.map(([name, param]) => [name, sampleOf(param)])),
  );
  const inParams = params.flatMap(([name, param]) => {
    const expected = paramProblem(param, param.default ?? null);
    return expected
      ? [{ path: ['params', name, 'default'], message: `The default must be ${expected}.` }]
      : [];
  });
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
      const message = `${error.reason.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase())}.`;
      return [{ path: ['edits', i, ...error.field], message }];
    }
  });
  return [...inParams, ...inEdits];
}

export const ruleDefinitionSchema = ruleFieldsSchema.superRefine(
  (definition, context) => {
    for (const problem of ruleProblems(definition)) context.addIssue({ code: 'custom', ...problem });
  },
  { when: ({ issues }) => issues.length === 0 },
);
