import { z } from 'zod';
import { editParts, paramsSchema } from '../rules/rule-definition';
import { conditionSchema, resourceTypeSchema } from './condition';

const { tests, value, exactlyOne } = editParts;
const name = z.string().regex(/^[a-z_]\w*$/, "must be an argument's name");
const path = z.string().regex(/^[a-z_]\w*(\.[a-z_]\w*)*$/, 'must be names joined by dots');
const listChange = editParts.operations.list_add.extend({ path });

const operations = {
  set: z
    .strictObject({
      path,
      value,
      keep: z
        .union([z.literal(false), conditionSchema])
        .optional()
        .describe("The values that stay, as a condition on the argument's own block."),
      add_blocks: z.literal(false).optional().describe('Writes it only into the blocks that are there.'),
    })
    .describe('Write an argument, adding the blocks that it needs.'),
  set_block: z
    .strictObject({
      path,
      key: z
        .record(name, z.string().max(500))
        .optional()
        .describe('The arguments that pick one of several blocks.'),
      values: z.record(path, value),
    })
    .describe('Write several arguments of a nested block, adding it where it is missing.'),
  list_add: listChange.describe('Add entries to a list.'),
  list_remove: listChange.describe('Remove entries from a list.'),
  add_statement: z.strictObject({ path, value }).describe('Add a statement to a JSON policy document.'),
  add_block: editParts.operations.add_block.describe('Add a companion for each instance that lacks one.'),
};

const edit = z
  .strictObject({
    match: z
      .strictObject({ resource: z.union([resourceTypeSchema, z.array(resourceTypeSchema).min(1).max(20)]) })
      .optional()
      .describe('Types that the control checks, or their companions. Without it, all that it checks.'),
    when: tests.optional().describe('The edit applies only where every test holds.'),
    unless: tests.optional().describe('The edit applies only where no test holds.'),
    where: conditionSchema.optional().describe('The edit takes effect only for an instance that meets this.'),
    older_provider: z
      .literal(true)
      .optional()
      .describe('Such edits take the place of the others in a module that does not allow `min_provider`.'),
    ...z.object(operations).partial().shape,
  })
  .refine(...exactlyOne(Object.keys(operations)));

/** Edits in the rule language that make a resource meet its control. */
export const remedySchema = z.strictObject({
  /** What it does, as a sentence. */
  summary: z.string().min(1).max(500),
  /** What AWS charges for. Absent where it is free. */
  cost: z.string().min(1).max(500).optional(),
  /** Without a required one, the control is only checked. */
  params: paramsSchema,
  /** By resource type, paths that are set for new resources alone though changing them replaces none. */
  new_only: z.record(resourceTypeSchema, z.array(path).min(1)).optional(),
  /** The first version of the resource's provider that has what it writes. */
  min_provider: editParts.operations.require_provider.shape.min_version.optional(),
  /** Taking it back replaces the resource, though applying it does not. */
  irreversible: z.boolean().optional(),
  edits: z.array(edit).min(1).max(50),
});

export type Remedy = z.infer<typeof remedySchema>;
export type RemedyEdit = z.infer<typeof edit>;
