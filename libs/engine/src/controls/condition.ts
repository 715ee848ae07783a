import { z } from 'zod';

const scalar = z.union([z.string(), z.number(), z.boolean()]);
const path = z.string().regex(/^[A-Za-z_]\w*(\.[A-Za-z_]\w*)*$/, 'must be names joined by dots');
export const resourceTypeSchema = z.string().regex(/^[a-z][a-z0-9_]*$/);

/** `default` is what the provider uses when the argument is unset, null or empty. */
const argument = { path, default: scalar.optional() };

const testSchema = z.union([
  z.strictObject({ ...argument, is: scalar }),
  z.strictObject({ ...argument, in: z.array(z.string()).min(1) }),
  z.strictObject({ ...argument, matches: z.string() }),
  z.strictObject({ ...argument, at_least: z.number() }),
  z.strictObject({ path, set: z.boolean() }),
  z.strictObject({ path, includes: z.string() }),
  z.strictObject({ path, includes_match: z.string() }),
  z.strictObject({ path, min_items: z.number().int().positive() }),
  z.strictObject({ path, to: path, covers: z.array(z.number()).min(1) }),
  z.strictObject({ path, mentions: z.string().regex(/^[\w:]+$/) }),
]);

export type Scalar = z.infer<typeof scalar>;

/** A question about one argument. The leading steps of `path` are nested blocks. */
export type Test = z.infer<typeof testSchema>;

/** `json` says that `path` holds a JSON document, and names the list in it (`.` for the document itself). */
export interface Quantifier {
  readonly json?: string | undefined;
  readonly has?: Condition | undefined;
}

/** Another resource of the same module, whose argument `via` names the checked one. */
export interface Companion {
  readonly companion: string;
  readonly via: string;
  readonly has?: Condition | undefined;
}

export type Condition =
  | Test
  | Companion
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
    z.strictObject({ companion: resourceTypeSchema, via: path, has }),
    z.strictObject({ some: path, json, has }),
    z.strictObject({ every: path, json, has }),
    z.strictObject({ all: z.array(conditionSchema).min(2) }),
    z.strictObject({ any: z.array(conditionSchema).min(2) }),
    z.strictObject({ not: conditionSchema }),
  ]);
});
