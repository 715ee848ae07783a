import { z } from 'zod';

export const MAX_LIST_ITEMS = 200;
export const MAX_STRING_LENGTH = 4_000;
export const MAX_EDITS = 2_000;
/** Of all edits together, as JSON. With its indents, their YAML still fits in a rule's file. */
export const MAX_EDITS_LENGTH = 1_500_000;

const ruleId = z
  .string()
  .max(100)
  .regex(/^[a-z][a-z0-9_]*$/, 'Use lower-case letters, digits and underscores, starting with a letter');
const word = z.string().min(1).max(500);
const code = z.string().min(1).max(256_000);
const lines = z.string().max(256_000);
const fileContent = z.string().max(MAX_EDITS_LENGTH);
const prose = z.string().max(8_000);
const words = z.array(word).min(1).max(MAX_LIST_ITEMS);
const oneOrMore = z.union([word, words]);
const scalar = z.union([z.string().max(MAX_STRING_LENGTH), z.number(), z.boolean()]);
const paramValue = z.union([scalar, z.array(scalar).max(MAX_LIST_ITEMS), z.null()]);
const paramName = z
  .string()
  .regex(/^[a-z][a-z0-9_]{0,63}$/, 'Use lower-case letters, digits and underscores');

const SCALAR_TYPES = ['string', 'number', 'bool', 'path', 'resource_type'] as const;

const param = z.strictObject({
  type: z.enum([...SCALAR_TYPES, ...SCALAR_TYPES.map((type) => `list(${type})` as const)]),
  description: prose.optional(),
  default: paramValue.optional().describe('Without one the parameter is required; null makes it optional.'),
  format: z.enum(['duration']).optional().describe('What a string must be: a duration is such as 90m.'),
  wildcards: z.boolean().optional().describe('Whether a resource_type may hold * and ?.'),
});

const MATCH_KINDS = [
  'resource',
  'data',
  'provider',
  'variable',
  'output',
  'module',
  'terraform',
  'locals',
  'ephemeral',
  'check',
  'moved',
  'import',
  'removed',
  'file',
] as const;

const exactlyOne = (keys: readonly string[]) =>
  [
    (value: Record<string, unknown>) => keys.filter((key) => value[key] !== undefined).length === 1,
    `Give exactly one of: ${keys.join(', ')}`,
  ] as const;

const [hasOneKind, ONE_KIND] = exactlyOne(MATCH_KINDS);

const match = z
  .strictObject({
    resource: oneOrMore.optional().describe('Globs on the resource type.'),
    data: oneOrMore.optional().describe('Globs on the data source type.'),
    provider: oneOrMore.optional().describe("Globs on a provider block's name."),
    variable: oneOrMore.optional().describe("Globs on a variable's name."),
    output: oneOrMore.optional().describe("Globs on an output's name."),
    module: oneOrMore.optional().describe("Globs on a module call's name."),
    terraform: z.literal(true).optional(),
    locals: z.literal(true).optional(),
    ephemeral: oneOrMore.optional().describe('Globs on the ephemeral resource type.'),
    check: oneOrMore.optional().describe("Globs on a check block's name."),
    moved: z.literal(true).optional(),
    import: z.literal(true).optional(),
    removed: z.literal(true).optional(),
    file: oneOrMore.optional().describe("Globs on a file's path from the package's root."),
    name: oneOrMore.optional().describe('Globs on the second label.'),
    where: word.optional().describe('What the block sets, as in alias == "east".'),
    dir: oneOrMore
      .optional()
      .describe('Globs on the module directory; "." is the root. Alone, it matches the directory.'),
  })
  .refine(
    (given) => hasOneKind(given) || (given.dir !== undefined && Object.keys(given).length === 1),
    ONE_KIND,
  );

const tests = z.strictObject({
  has: oneOrMore.optional().describe('Paths that the block sets.'),
  schema_has: oneOrMore.optional().describe("Paths in the provider's schema for the resource type."),
  param: oneOrMore.optional().describe('Parameters that are not null, false, "" or an empty list.'),
});

const expression = (text: z.ZodString) =>
  z.union([text, z.number(), z.boolean()], {
    error: `Write HCL inside a YAML string, such as '"text"', '["a", "b"]', '{ a = 1 }' or 'null'.`,
  });

const listChange = z.strictObject({
  path: word,
  values: z.array(expression(word), { error: 'Give a list, such as [tags].' }).min(1).max(MAX_LIST_ITEMS),
});

const operations = {
  list_add: listChange.describe('Add entries to a list, creating it and its parents.'),
  list_remove: listChange.describe('Remove entries from a list.'),
  set: z
    .strictObject({
      path: word,
      value: expression(code),
      expect: expression(code)
        .nullable()
        .optional()
        .describe('The value that it replaces; null if there is none.'),
    })
    .describe('Write an HCL expression to an argument or object key, creating its parents.'),
  remove: z
    .strictObject({
      path: word.optional(),
      expect: expression(code)
        .optional()
        .describe("The value or block that it removes, or the file's digest."),
    })
    .nullable()
    .describe('Delete an argument or nested block; without a path, the matched block or file.'),
  replace: z
    .strictObject({ path: word.optional(), from: code, to: lines })
    .describe(
      'Swap whole lines in an argument or nested block; without a path, in the matched block or file.',
    ),
  add_nested: z
    .strictObject({
      path: word.optional().describe('Where the new block is: its parents, its type and perhaps a selector.'),
      hcl: code,
      before: word.optional().describe('A selector for the block of that type which must follow it.'),
      expect: z.null().optional().describe('The module must have no other block of that type there.'),
    })
    .describe('Add one nested block, after the others of its type.'),
  write: z
    .strictObject({
      text: fileContent.optional(),
      base64: z.base64().max(MAX_EDITS_LENGTH).optional(),
      executable: z.boolean().optional(),
      expect: word
        .nullable()
        .optional()
        .describe('The digest of the file that it replaces; null if there is none.'),
    })
    .describe('Write the matched file whole, or only say whether it is executable.'),
  add_block: z.strictObject({ hcl: code }).describe('Add top-level blocks beside each match.'),
  replace_ref: z.strictObject({ from: word, to: word }).describe('Swap a reference inside expressions.'),
  require: z
    .strictObject({ condition: code, message: z.string().min(1).max(2_000) })
    .describe('Add a precondition; on a variable, a validation.'),
  remove_provider: z
    .strictObject({})
    .nullable()
    .describe('Delete the provider block, keeping its alias and version in required_providers.'),
  relax_version: z
    .strictObject({ providers: oneOrMore })
    .describe("Drop the upper bounds of these providers' version constraints."),
  require_provider: z
    .strictObject({
      name: z.string().regex(/^[a-z][a-z0-9-]{0,63}$/, "Use the provider's local name, such as aws"),
      source: word.optional(),
      min_version: z.string().regex(/^\d{1,6}(\.\d{1,6}){0,2}$/, 'Use a version such as "6.0"'),
    })
    .describe("Make the matched block's module require at least this provider version."),
};

const edit = z
  .strictObject({
    match,
    when: tests.optional().describe('The edit applies only where every test holds.'),
    unless: tests.optional().describe('The edit applies only where no test holds.'),
    required: z.boolean().optional().describe('Whether the build is refused if the edit matches nothing.'),
    ...z.object(operations).partial().shape,
    list_add: operations.list_add
      .extend({
        before: expression(word).optional().describe('The entry that follows the new ones, if it is there.'),
      })
      .optional(),
  })
  .refine(...exactlyOne(Object.keys(operations)));

/** What a remedy's edits share with a rule's. */
export const editParts = { tests, operations, value: expression(code), exactlyOne };

export const paramsSchema = z
  .record(paramName, param)
  .refine((params) => Object.keys(params).length <= 20, 'A rule takes at most 20 parameters')
  .default({});

/** A rule's fields. `ruleDefinitionSchema` adds the checks that need the rule compiled. */
export const ruleFieldsSchema = z.strictObject({
  id: ruleId.describe("The rule's file name, without the extension."),
  title: z.string().min(1).max(200),
  description: prose.default(''),
  caution: prose.optional().describe('What can go wrong.'),
  aliases: z
    .array(z.string().regex(/^[a-z][a-z0-9_/-]{0,99}$/, 'Use lower-case letters, digits, _, - and /'))
    .max(10)
    .optional()
    .describe('Other ids that name this rule.'),
  params: paramsSchema,
  based_on: z
    .string()
    .regex(/^[\w-]{1,64}\/[\w-]{1,64}\/\w{1,64}@\d[\w.+-]{0,127}$/, 'Write namespace/name/provider@version')
    .optional()
    .describe('The release that the rule was written for.'),
  required: z.boolean().optional().describe('Whether its edits are required, where they do not say.'),
  nested: z.boolean().optional().describe('False keeps it out of the registry modules that a module calls.'),
  verbatim: z.boolean().optional().describe('Its code is written as it stands, each edit in one place.'),
  edits: z
    .array(edit)
    .min(1)
    .max(MAX_EDITS)
    .refine(
      (edits) => JSON.stringify(edits).length <= MAX_EDITS_LENGTH,
      'Together the edits hold at most 1.5 million characters. Split the rule',
    ),
  example: z
    .strictObject({ hcl: code, params: z.record(paramName, paramValue).optional() })
    .optional()
    .describe('A small module that the rule changes.'),
});

export type RuleDefinition = z.infer<typeof ruleFieldsSchema>;
export type RuleEdit = z.infer<typeof edit>;
export type ParamDefinition = z.infer<typeof param>;
export type ParamValue = z.infer<typeof paramValue>;
