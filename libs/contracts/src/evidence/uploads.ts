import { z } from 'zod';
import { defineRoute } from '../route';
import { verdictCountsSchema } from './fields';

export const uploadLimits = {
  bytes: 32 * 2 ** 20,
  resources: 50_000,
  verdicts: 500_000,
  /** Of all addresses, each counted once for every verdict that it has. */
  addressCharacters: 64_000_000,
  controls: 1000,
  workspaceName: 200,
  address: 1000,
  workspaces: 5000,
  perMinute: 600,
} as const;

const limited = (max: number, of: string) =>
  [max, `is past the limit of ${max.toLocaleString('en-US')} ${of}`] as const;

export const workspaceName = z
  .string()
  .trim()
  .min(1, 'must not be empty')
  .max(...limited(uploadLimits.workspaceName, 'characters'))
  .regex(/^[^\p{Cc}\p{Surrogate}]*$/u, 'must be one line of text');

export const commitName = z
  .string()
  .regex(/^[\w.+/@:-]{1,100}$/, 'must be a commit id, of at most 100 letters, digits and . _ + / @ : -');

/** Refuses quickly: by its length before any item is read, and else at its first bad item. */
function listOf<Item extends z.ZodType>(item: Item, max: number, of: string) {
  const upToFirstFault = (list: z.input<Item>[], context: z.RefinementCtx) => {
    if (!Array.isArray(list)) return list;
    if (list.length > max) return context.addIssue(limited(max, of)[1]);
    const bad = list.findIndex((each) => !item.safeParse(each).success);
    return bad === -1 ? list : list.slice(0, bad + 1);
  };
  return z.preprocess(upToFirstFault, z.array(item).max(max));
}

const controlId = z.string().regex(/^[a-z0-9_/-]{1,150}$/, 'must be a control id');
const controlIds = z.array(controlId).max(...limited(uploadLimits.controls, 'controls'));

const checkedResourceSchema = z.strictObject({
  address: z
    .string()
    .min(1)
    .max(...limited(uploadLimits.address, 'characters')),
  module: z
    .string()
    .toLowerCase()
    .regex(/^[a-z0-9_-]{1,64}\/[a-z0-9_-]{1,64}\/[a-z0-9]{1,64}$/, 'must be namespace/name/provider')
    .nullable()
    .describe('The outermost registry module around it.'),
  served: z.boolean().describe('That module came from Forkless, so served checks and fixes reach it.'),
  pass: controlIds,
  fail: controlIds,
  unknown: controlIds,
  waived: controlIds.describe('It did not pass these, and a waiver covered it.'),
  unfixable: controlIds
    .optional()
    .describe("Those that it did not pass, whose remedy's `where` leaves this instance alone."),
});
export type CheckedResource = z.output<typeof checkedResourceSchema>;

export const checkKind = z.enum(['plan', 'state']);

const reason = z.string().regex(/^[a-z][a-z_-]{0,39}$/, 'must be a word such as errored or targeted');

const checkUploadSchema = z.strictObject({
  workspace: workspaceName,
  commit: commitName.nullable(),
  checked_at: z.iso.datetime({ offset: true }),
  kind: checkKind,
  incomplete: listOf(reason, 10, 'reasons').describe('Why the plan is not whole. Empty if it is.'),
  controls: listOf(controlId, uploadLimits.controls, 'controls').describe('Every control that was judged.'),
  resources: listOf(checkedResourceSchema, uploadLimits.resources, 'resources').describe(
    'One that no control is about may be left out.',
  ),
});
export type CheckUpload = z.output<typeof checkUploadSchema>;

export const uploadCheck = defineRoute({
  method: 'POST',
  path: '/orgs/:org/checks',
  summary: "Upload the verdicts of `forkless check` on a workspace's plan or state",
  access: 'checks:upload',
  maxBodyBytes: uploadLimits.bytes,
  body: checkUploadSchema,
  status: 201,
  response: z.object({
    id: z.uuid(),
    workspace: z.object({ id: z.uuid(), name: z.string() }),
    latest: z.boolean().describe('False: the workspace has a newer run, which stays its latest.'),
    counts: verdictCountsSchema,
    ignored_controls: z
      .array(z.string())
      .describe('This server does not have these, and kept nothing of them.'),
  }),
});
