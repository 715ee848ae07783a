import { z } from 'zod';

const scalar = z.union([z.string(), z.number(), z.boolean()]);
const path = z.string().regex(/^[A-Za-z_]\w*(\.[A-Za-z_]\w*)*$/, 'must be names joined by dots');
export const resourceTypeSchema = z.string().regex(/^[a-z][a-z0-9_]*$/);

const argument = {
  path,
  /** What the provider uses when the argument is unset, null or empty. */
  default: scalar.optional(),
  /** The provider's first version with that default. A module that allows an older one must set the argument. */
  default_since: z
    .string()
    .regex(/^\d+(\.\d+){0,2}$/, "must be a version, such as '6.0'")
    .optional(),
};
const action = z.string().regex(/^[\w-]+:\w+$/, 'must be one action, as service:Name');

const testSchema = z.union([
  z.strictObject({ ...argument, is: scalar }),
  z.strictObject({ ...argument, in: z.array(z.string()).min(1) }),
  z.strictObject({ ...argument, matches: z.string() }),
  z.strictObject({ ...argument, at_least: z.number() }),
  z.strictObject({ path, set: z.boolean() }),
  z.strictObject({ path, includes: z.string() }),
  z.strictObject({ path, includes_match: z.string() }),
  z.strictObject({ path, includes_wildcard: z.string().includes('[*', 'must look for a wildcard, as [*]') }),
  z.strictObject({ path, selects: z.string().min(1) }),
  z.strictObject({ path, public_range: z.literal(true) }),
  z.strictObject({ path, min_items: z.number().int().positive() }),
  z.strictObject({ path, to: path, covers: z.array(z.number()).min(1) }),
  z.strictObject({ path, mentions: z.string().regex(/^[\w:]+$/) }),
]);

const grantSchema = z.strictObject({
  principals: z.literal('anyone').optional(),
  actions: z.union([z.enum(['all', 'whole_service']), z.array(action).min(1).max(20)]).optional(),
  resources: z.literal('all').optional(),
});

const policyTestSchema = z.union([
  z.strictObject({ path, allows: grantSchema }),
  z.strictObject({ path, denies: z.literal('plain_http') }),
  z.strictObject({ path, names_owner: z.literal(true) }),
]);

/** What one statement of a policy allows. */
export type Grant = z.infer<typeof grantSchema>;

/** A question about access, whose meaning comes with the provider's schemas. */
export type PolicyTest = z.infer<typeof policyTestSchema>;

export const isPolicyTest = (condition: Condition): condition is PolicyTest =>
  'allows' in condition || 'denies' in condition || 'names_owner' in condition;

export type Scalar = z.infer<typeof scalar>;

/** A question about one argument. The leading steps of `path` are nested blocks. */
export type Test = z.infer<typeof testSchema>;

/** `json` says that `path` holds a JSON document, and names the list in it (`.` for the document itself). */
export interface Quantifier {
  readonly json?: string | undefined;
  readonly has?: Condition | undefined;
}

/** Another resource of the package, whose argument `via` names the checked one. */
export interface Companion {
  readonly companion: string;
  readonly via: string;
  readonly has?: Condition | undefined;
}

/** Another resource of the same module, which the checked one names in its argument or block `via`. */
export interface Use {
  readonly uses: string;
  readonly via: string;
  readonly has?: Condition | undefined;
}

export type Condition =
  | Test
  | PolicyTest
  | Companion
  | Use
  | (Quantifier & { readonly some: string })
  | (Quantifier & { readonly every: string })
  | { readonly all: readonly Condition[] }
  | { readonly any: readonly Condition[] }
  | { readonly not: Condition };

export const conditionSchema: z.ZodType<Condition> = z.lazy(() => {
  const has = conditionSchema.optional();
  const json = z.string().optional();
  return z.union([
    testSchema,
    policyTestSchema,
    z.strictObject({ companion: resourceTypeSchema, via: path, has }),
    z.strictObject({ uses: resourceTypeSchema, via: path, has }),
    z.strictObject({ some: path, json, has }),
    z.strictObject({ every: path, json, has }),
    z.strictObject({ all: z.array(conditionSchema).min(2) }),
    z.strictObject({ any: z.array(conditionSchema).min(2) }),
    z.strictObject({ not: conditionSchema }),
  ]);
});
