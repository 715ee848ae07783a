import { offlineAwsProvider, workspace } from '@forkless/testing';
import { awsState } from './fixtures/situations/aws-state';
import { moduleWith } from './fixtures/situations/modules';
import { moduleCall, planChanges, type PlannedChange } from './fixtures/situations/plan';

const larger = { min_size: 4, desired_size: 4 };
const newImage = { image_id: 'ami-0000000000000000b' };

// One plan holds every module twice or more: as the upstream wrote it, and under each rule.
const calls: [name: string, fixture: string, inputs: Record<string, unknown>, ...rules: string[]][] = [
  ['resized', 'node-group', { min_size: 1, desired_size: 4 }],
  ['raised', 'node-group', larger],
  ['raised_managed', 'node-group', larger, 'eks_node_group_manage_size'],
  ['raised_set', 'node-group', larger, 'eks_node_group_set_desired_size'],
  ['raised_ignored', 'node-group', larger, 'eks_node_group_ignore_size'],
  ['capacity', 'auto-scaling-group', { desired_capacity: 4 }],
  ['capacity_set', 'auto-scaling-group', { desired_capacity: 4 }, 'asg_set_desired_capacity'],
  ['image', 'auto-scaling-group', newImage],
  ['image_ignored', 'auto-scaling-group', newImage, 'lifecycle_ignore_ami_changes'],
  ['keys', 'keys', {}],
  ['keys_granted', 'keys', {}, 'kms_key_allow_autoscaling'],
];

// One client: loading this provider is slow, and plans.spec.ts runs it under both.
const client = 'terraform';

describe('with the AWS provider', () => {
  let changes: Record<string, PlannedChange>;

  beforeAll(async () => {
    const files: Record<string, string | Uint8Array> = {
      'main.tf': offlineAwsProvider + calls.map(([name, , inputs]) => moduleCall(name, inputs)).join(''),
      'terraform.tfstate': awsState(
        client,
        calls.map(([name, fixture]) => [name, fixture]),
      ),
    };
    for (const [name, fixture, , ...rules] of calls) files[`${name}/main.tf`] = moduleWith(fixture, ...rules);
    const root = workspace(client, { files, runningProviders: ['aws'] });
    await root.ok('init');
    changes = await planChanges(root, '-refresh=false');
  });

  describe('a node group of 2 nodes', () => {
    it.each([
      ['plans nothing for a new desired size', 'resized', 'no-op', 1, 2],
      ['sends a minimum above the desired size, which EKS refuses', 'raised', 'update', 4, 2],
      ['raises both sizes with eks_node_group_manage_size', 'raised_managed', 'update', 4, 4],
      ['raises only the desired size with eks_node_group_set_desired_size', 'raised_set', 'update', 1, 4],
      ['keeps its sizes with eks_node_group_ignore_size', 'raised_ignored', 'no-op', 1, 2],
    ])('%s', (_title, call, action, min_size, desired_size) => {
      expect(changes[`module.${call}.aws_eks_node_group.this`]).toMatchObject({
        actions: [action],
        after: { scaling_config: [{ min_size, desired_size }] },
      });
    });

    it('takes a new capacity, when self-managed, only with asg_set_desired_capacity', () => {
      expect(changes['module.capacity.aws_autoscaling_group.this']?.actions).toEqual(['no-op']);
      expect(changes['module.capacity_set.aws_autoscaling_group.this']).toMatchObject({
        actions: ['update'],
        after: { desired_capacity: 4 },
      });
    });
  });

  describe('a new AMI', () => {
    it('moves the group to a new launch template version', () => {
      expect(changes['module.image.aws_launch_template.this']?.after).toMatchObject(newImage);
      expect(changes['module.image.aws_autoscaling_group.this']).toMatchObject({
        actions: ['update'],
        after_unknown: { launch_template: [{ version: true }] },
      });
    });

    it('plans nothing with lifecycle_ignore_ami_changes', () => {
      expect(changes['module.image_ignored.aws_launch_template.this']?.actions).toEqual(['no-op']);
      expect(changes['module.image_ignored.aws_autoscaling_group.this']?.actions).toEqual(['no-op']);
    });
  });

  describe('KMS keys', () => {
    const grantsOf = (call: string) =>
      Object.keys(changes).flatMap((address) => address.split(`module.${call}.aws_kms_grant.`).slice(1));

    it('admit the Auto Scaling role only with kms_key_allow_autoscaling, and stay as they are', () => {
      expect(grantsOf('keys')).toEqual([]);
      expect(changes['module.keys_granted.aws_kms_key.single']?.actions).toEqual(['no-op']);
      expect(changes['module.keys_granted.aws_kms_grant.single_autoscaling[0]']).toMatchObject({
        actions: ['create'],
        after: {
          key_id: changes['module.keys_granted.aws_kms_key.single']?.after['arn'],
          grantee_principal:
            'arn:aws:iam::123456789012:role/aws-service-role/autoscaling.amazonaws.com/AWSServiceRoleForAutoScaling',
          operations: expect.arrayContaining(['CreateGrant', 'Decrypt', 'GenerateDataKeyWithoutPlaintext']),
        },
      });
    });

    it("get one grant for each symmetric key, in the key's region", () => {
      expect(grantsOf('keys_granted').sort()).toEqual([
        'by_purpose_autoscaling["volumes"]',
        'counted_autoscaling[0]',
        'counted_autoscaling[1]',
        'single_autoscaling[0]',
      ]);
      const grant = changes['module.keys_granted.aws_kms_grant.by_purpose_autoscaling["volumes"]'];
      expect(grant?.after['region']).toBe('eu-north-1');
    });
  });
});
