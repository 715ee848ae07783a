import { z } from 'zod';
import { controlModeSchema } from '../policy/control-settings';
import { minClientSchema } from './min-client';

export const MANIFEST_FILE = 'compliancetf-manifest.json';
export const SIGNATURE_FILE = `${MANIFEST_FILE}.sig`;

const sha256 = z.string().regex(/^[0-9a-f]{64}$/);
const paths = z.array(z.string());

export const changeSchema = z.object({
  file: z.string(),
  address: z.string().describe('The block, as in `aws_eks_node_group.this`.'),
  line: z.int().describe('From 1, in the served file.'),
  action: z.string(),
});

export const fixSchema = changeSchema.extend({
  end_line: z.int(),
  new_only: z.boolean().describe('A live resource keeps its value, and gets a warning.'),
  undo: z
    .enum(['reverts', 'deletes', 'replaces'])
    .describe('What the next apply does to the resource once `fix` is off again.'),
});

export const editCountSchema = z.object({
  edit: z.int().describe("Its place among the rule's edits, from 1."),
  matches: z
    .int()
    .describe('The blocks, files or directories in which it had something to do, or found that done.'),
  changes: z.int(),
});
export type EditCount = z.infer<typeof editCountSchema>;

export const ruleOutcomeSchema = z.enum([
  'enforced',
  'declared',
  'already_satisfied',
  'not_applicable',
  'waived',
  'disabled',
  'not_configured',
  'conflict',
  'failed',
]);

const waiverFields = z.object({
  id: z.string(),
  reason: z.string(),
  expires_at: z.string(),
  teams: z.array(z.string()).optional().describe('Globs. Absent: it is for every caller.'),
});
const waiver = waiverFields.nullable();

const manifestRule = z.object({
  rule: z.string(),
  outcome: ruleOutcomeSchema,
  ruleset: z.object({ name: z.string(), content_hash: z.string() }).nullable(),
  origin: z.enum(['baseline', 'ruleset', 'url']),
  defined_by: z.enum(['built-in', 'organization']),
  params: z.record(z.string(), z.unknown()),
  versions: z.string().optional().describe('The constraint that its entry is limited to. Absent: none.'),
  changes: z.array(changeSchema),
  edits: z
    .array(editCountSchema)
    .optional()
    .describe("Only in the package's own manifest, and not in an older one."),
  waiver,
});

const manifestControl = z.object({
  control_id: z.string(),
  name: z.string(),
  description: z.string(),
  status: z.enum(['enforced', 'delegated', 'declared', 'already_satisfied', 'waived', 'disabled']),
  clauses_by_framework: z.record(z.string(), z.array(z.string())),
  files_modified: paths,
  applies_in: paths.describe('The module directories that hold a resource which the control checks.'),
  changes: z.array(changeSchema),
  waiver,
  // Older manifests have none of the rest.
  mode: controlModeSchema.optional().describe('`warn` if it only warns anywhere in scope. Absent: `block`.'),
  warns_in: paths.optional().describe('The directories of `applies_in` in which it only warns.'),
  warned_by: z
    .string()
    .nullable()
    .optional()
    .describe(
      '`baseline`, `caller` (the source or its ruleset), or `joined` (a framework after its release).',
    ),
  declared_in: paths
    .optional()
    .describe(
      'The directories of `applies_in` in which a companion is declared to exist elsewhere, unchecked.',
    ),
  params: z.record(z.string(), z.unknown()).optional(),
  fixes: z.array(fixSchema).optional(),
  exemptions: z
    .array(z.object({ where: z.record(z.string(), z.unknown()), waiver: waiverFields }))
    .optional()
    .describe('Waivers for only the resources that meet `where`.'),
  min_client: minClientSchema.optional(),
});

const call = { file: z.string(), name: z.string(), source: z.string() };

export const packageNotesSchema = z.object({
  vendored: z
    .array(
      z.object({
        kind: z
          .enum(['git', 'archive', 'surroundings'])
          .optional()
          .describe('Absent: a module that has a registry address.'),
        module: z.string().describe('With a `kind`, this is text that never reads as a registry address.'),
        version: z.string().describe("For `git` the commit, and for `archive` the archive's digest."),
        path: z.string(),
        upstream_digest: z.string(),
        commit: z.string().nullable(),
        licenses: paths,
        siblings: z
          .array(z.object({ module: z.string(), path: z.string() }))
          .optional()
          .describe(
            "For `surroundings`: the folders in them that got the rules of another module's address.",
          ),
        calls: z.array(z.object({ ...call, constraint: z.string().nullable() })),
      }),
    )
    .describe('Nested modules that were copied into the package and patched.'),
  pinned_calls: z
    .array(
      z.object({
        ...call,
        module: z
          .string()
          .optional()
          .describe('As in `vendored`. An older manifest lacks this and `subdir`.'),
        version: z.string(),
        subdir: z.string().optional().describe('The folder of the module that the call uses.'),
        upstream_digest: z.string(),
        files: z.record(z.string(), sha256),
        surroundings: z
          .record(z.string(), sha256)
          .optional()
          .describe("What it uses of the repository around it, by paths from the module's folder."),
      }),
    )
    .describe('Calls left in place at the inspected version: it uses `path.module` and needs no change.'),
  unpatched_calls: z
    .array(z.object({ ...call, reason: z.string() }))
    .describe('Calls whose code the client fetches itself, which this build did not patch.'),
  skipped: z.array(z.object({ dir: z.string(), reason: z.string() })),
  warnings: z.array(z.object({ code: z.string(), message: z.string() })),
});

const claim = z.object({ token: z.string(), statement: z.string(), consumer_obligation: z.string() });

export const manifestSchema = z.object({
  schema_version: z.literal('3.4'),
  scope_path: z
    .string()
    .describe('`.` for the package, else the submodule. Every path is from the package root.'),
  controls_scope: z.enum(['package', 'subtree']),
  generated_at: z.string().describe("The upstream package's own date."),
  generator: z.object({ name: z.string(), version: z.string(), manifest_version: z.literal(1) }),
  organization: z.string().nullable(),
  host: z.string().nullable(),
  module: z.object({
    registry_source: z.string().nullable(),
    version: z.string().nullable(),
    upstream_source: z.string().nullable(),
    upstream_version: z.string().nullable(),
    upstream_digest: z.string(),
    commit: z.string().nullable(),
    frameworks: z.array(z.string()),
    framework_names: z.record(z.string(), z.string()),
  }),
  operational_rules: z.array(manifestRule),
  controls: z.array(manifestControl),
  build: z.object({
    files_modified: paths,
    controls_applied_count: z.int(),
    controls_not_applicable: z.array(z.string()),
    min_client: minClientSchema.optional(),
    patched_dirs: paths.describe('Every module directory that the policy was run on, changed or not.'),
    ...packageNotesSchema.shape,
  }),
  posture: z.object({
    rules_hash: z.string().regex(/^[0-9a-f]{16}$/),
    snapshot_id: z.string().nullable(),
    degraded: z.array(z.string()).max(0),
  }),
  scope: z.object({ proves: z.array(claim), does_not_prove: z.array(claim) }),
  child_manifests: z.array(z.object({ scope_path: z.string(), sha256 })),
  files: z.record(z.string(), sha256),
});
export type Manifest = z.infer<typeof manifestSchema>;
export type PackageNotes = z.infer<typeof packageNotesSchema>;

export const signatureSchema = z.object({
  kid: z.string(),
  alg: z.literal('Ed25519'),
  signature: z.base64(),
});

export const jwksSchema = z.object({
  keys: z.array(
    z.object({
      kty: z.literal('OKP'),
      crv: z.literal('Ed25519'),
      x: z.string(),
      kid: z.string(),
      use: z.literal('sig').optional(),
    }),
  ),
});
export type Jwks = z.infer<typeof jwksSchema>;
export type Jwk = Jwks['keys'][number];
