import { builtInRules } from '@forkless/catalog';
import { ruleDefinitionSchema } from '@forkless/engine';
import type { PolicyRule, ResolvedPolicy } from '@forkless/model';
import { localPolicy } from '@forkless/pipeline';

function builtIn(id: string, more: Partial<PolicyRule> = {}) {
  const definition = builtInRules().get(id);
  if (!definition) throw new Error(`The catalog has no rule ${id}. Take it out of the golden policies.`);
  return { definition, ...more };
}

const own = (id: string, edits: unknown[]) => ({
  definition: ruleDefinitionSchema.parse({ id, title: id, edits }),
  definedBy: 'organization' as const,
});

/** Between them, these use every operation of the rule language. */
export const manyRules = (): ResolvedPolicy =>
  localPolicy({
    rules: [
      ...[
        'aks_ignore_node_count',
        'asg_ignore_desired_capacity',
        'aws_provider_v6_compat',
        'cloudsql_ignore_disk_size',
        'dynamodb_ignore_capacity',
        'ec2_ignore_user_data',
        'eks_node_group_set_desired_size',
        'instance_restrict_types',
        'kms_key_allow_autoscaling',
        'kubernetes_ignore_image',
        'lambda_ignore_code',
        'lifecycle_ignore_ami_changes',
        'lifecycle_prevent_destroy_clusters',
        'lifecycle_prevent_destroy_data',
        'lifecycle_prevent_destroy_encryption',
        'provider_remove_blocks',
        'provisioner_remove_blocks',
        'rds_ignore_engine_version',
      ].map((id) => builtIn(id)),
      builtIn('lifecycle_create_before_destroy', { params: { types: ['aws_launch_template'] } }),
      builtIn('lifecycle_ignore_tags', { params: { keys: ['Owner', 'cost "centre"'] } }),
      builtIn('lifecycle_replace_on_input', { params: { types: ['aws_instance', 'aws_kms_key'] } }),
      builtIn('provider_relax_version', { params: { providers: ['aws'] } }),
      builtIn('resource_set_timeouts', { params: { types: ['aws_db_instance'], create: '90m' } }),
      builtIn('tags_require_keys', { params: { keys: ['Team'] } }),
      builtIn('variable_allowed_regions', { params: { regions: ['eu-west-1'] } }),
    ],
  });

/** It uses nothing of the catalog's rules and controls, so its digests outlast any edit to those. */
export const ownRules = (): ResolvedPolicy =>
  localPolicy({
    rules: [
      own('protect', [
        {
          match: { resource: ['aws_db_instance', 'aws_s3_bucket'] },
          set: { path: 'lifecycle.prevent_destroy', value: true },
        },
      ]),
      own('reshape', [
        {
          match: { resource: 'aws_instance' },
          set: { path: 'metadata_options.http_tokens', value: '"required"' },
        },
        {
          match: { resource: 'aws_instance' },
          list_add: { path: 'lifecycle.ignore_changes', values: ['ami'] },
        },
        { match: { resource: 'aws_instance' }, remove: { path: 'user_data' } },
        { match: { resource: 'aws_kms_key' }, remove: {} },
      ]),
    ],
  });

export const soc2 = (): ResolvedPolicy => localPolicy({ frameworks: ['soc2'] });

/** What only a server gives a policy: a snapshot, a ruleset, waivers, and rules for some modules only. */
export function baseline(): ResolvedPolicy {
  const waiver = {
    id: 'waiver-1',
    reason: 'A "migration" – until May',
    expiresAt: '2030-05-01T00:00:00.000Z',
  };
  const waived = { outcome: 'waived', waiver } as const;
  const disabled = { outcome: 'disabled', waiver: null } as const;
  const policy = localPolicy({
    frameworks: ['soc2'],
    rules: [
      builtIn('lifecycle_prevent_destroy_data', { origin: 'baseline', modules: ['acme/database/*'] }),
      builtIn('lifecycle_ignore_ami_changes', { origin: 'baseline', leftOut: waived }),
      builtIn('lambda_ignore_code', { leftOut: disabled }),
      builtIn('rds_ignore_snapshot', { origin: 'ruleset', ruleset: { name: 'data', contentHash: 'abc123' } }),
    ],
  });
  const leftOut = new Map<string, PolicyRule['leftOut']>([
    ['rds_db_instance_backup_enabled', waived],
    ['s3_bucket_object_lock_enabled', disabled],
  ]);
  const controls = policy.controls.map(({ id }) => ({ id, leftOut: leftOut.get(id) ?? null }));
  return { ...policy, snapshotId: 'snapshot-1', controls };
}
