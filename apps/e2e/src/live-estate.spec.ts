import { cpSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { installPath } from '@forkless/settings';
import {
  clients,
  offlineAwsProvider,
  startMoto,
  succeeded,
  workspace,
  writeFiles,
  type Client,
} from '@forkless/testing';
import { commandLine } from './fixtures/command-line';
import { motoApi } from './fixtures/estate/moto-api';

const UPSTREAM = installPath('apps/e2e/src/fixtures/estate/module');
const POLICY = [
  '--framework',
  'soc2',
  '--control',
  'kms_cmk_rotation_enabled',
  '--control',
  'sqs_queue_encrypted_at_rest',
  '--mode',
  'warn',
];

/** moto gives all databases the same resource id, so each needs a region to itself. */
const DATABASES = {
  terraform: { old: { region: 'eu-west-1' }, new: { region: 'eu-west-2' } },
  tofu: { old: { region: 'us-west-1' }, new: { region: 'us-west-2' } },
};

const provider = offlineAwsProvider.replace(/}\n$/, '  s3_use_path_style = true\n}\n');
const root = (name: string, databases: object) => ({
  'main.tf': `${provider}
module "estate" {
  source    = "./estate"
  name      = "${name}"
  databases = ${JSON.stringify(databases)}
}

output "ids" {
  value = module.estate.ids
}
`,
});

interface Event {
  type: string;
  diagnostic?: { summary: string; detail: string };
  change?: { action: string; resource: { resource: string } };
}

/** What a plan or apply changes, and the controls that it warns of. */
function outcome(stdout: string) {
  const events: Event[] = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const warnings = events.flatMap(({ diagnostic }) => (diagnostic ? [diagnostic.detail] : []));
  return {
    changes: events
      .flatMap(({ type, change }) =>
        type === 'planned_change' ? [`${change!.action} ${change!.resource.resource}`] : [],
      )
      .sort(),
    warnings,
    controls: [...new Set(warnings.map((text) => /^Control '(\w+)':/.exec(text)?.[1] ?? text))].sort(),
  };
}

async function rollOut(client: Client, moto: string, patched: string) {
  const name = `shop-${client}`;
  // S3 Control puts the account's id before the endpoint's host, so only a proxy leads it to moto.
  const env = { AWS_ENDPOINT_URL: moto, HTTP_PROXY: moto };
  const estate = workspace(client, {
    env,
    runningProviders: ['aws'],
    files: root(name, { old: DATABASES[client].old }),
  });
  const use = (module: string) => {
    rmSync(join(estate.dir, 'estate'), { recursive: true, force: true });
    cpSync(module, join(estate.dir, 'estate'), { recursive: true });
  };
  const run = async (...args: string[]) => outcome((await estate.ok(...args, '-json')).stdout);

  use(UPSTREAM);
  await estate.ok('init');
  await run('apply', '-auto-approve');
  await motoApi(moto).s3(`/${name}/order.txt`, 'PUT', 'one order');
  use(join(patched, 'warn'));
  const warned = await run('plan');
  use(join(patched, 'fix'));
  writeFiles(estate.dir, root(name, DATABASES[client]));
  const fixed = await run('apply', '-auto-approve');
  const next = await run('plan');
  const ids = JSON.parse(readFileSync(join(estate.dir, 'terraform.tfstate'), 'utf8')).outputs.ids.value;
  return { name, ids, warned, fixed, next };
}

let aws: ReturnType<typeof motoApi>;
let rolledOut: Awaited<ReturnType<typeof rollOut>>[];

// The provider waits over a minute for each change to a database, so both clients run at once.
beforeAll(async () => {
  const moto = await startMoto();
  aws = motoApi(moto);
  await aws.s3(
    '/all-logs',
    'PUT',
    '<CreateBucketConfiguration><LocationConstraint>eu-west-1</LocationConstraint></CreateBucketConfiguration>',
  );
  const delivery = {
    Effect: 'Allow',
    Principal: { Service: 'logging.s3.amazonaws.com' },
    Action: 's3:PutObject',
    Resource: 'arn:aws:s3:::all-logs/*',
  };
  await aws.s3('/all-logs?policy', 'PUT', JSON.stringify({ Version: '2012-10-17', Statement: [delivery] }));

  const params = [
    's3_bucket_default_encryption_enabled.no_outside_key=true',
    's3_bucket_enforces_ssl.clients_use_https=true',
    's3_bucket_logging_enabled.log_bucket=all-logs',
    'vpc_flow_logs_enabled.log_bucket=all-logs',
  ].flatMap((param) => ['--param', param]);
  const forkless = commandLine();
  succeeded(await forkless.run('patch', UPSTREAM, '--out', 'warn', ...POLICY));
  succeeded(await forkless.run('patch', UPSTREAM, '--out', 'fix', ...POLICY, '--fix', ...params));
  rolledOut = await Promise.all(clients.map((client) => rollOut(client, moto, forkless.dir)));
}, 600_000);

const FIXED = [
  'cloudwatch_log_group_retention_period_365',
  'kms_cmk_rotation_enabled',
  'rds_db_instance_backup_enabled',
  'rds_db_instance_deletion_protection_enabled',
  'rds_db_instance_iam_authentication_enabled',
  'rds_db_instance_logging_enabled',
  's3_bucket_default_encryption_enabled',
  's3_bucket_enforces_ssl',
  's3_bucket_logging_enabled',
  's3_bucket_versioning_enabled',
  'sqs_queue_encrypted_at_rest',
  'vpc_flow_logs_enabled',
];
const NEW_ONLY = ['rds_db_instance_encryption_at_rest_enabled', 's3_bucket_object_lock_enabled'];
// moto keeps neither a function's dead-letter queue, nor a key given to a live log group.
const NO_PARAMETER = [
  'lambda_function_dead_letter_queue_configured',
  'log_group_encryption_at_rest_enabled',
  's3_bucket_cross_region_replication_enabled',
  's3_bucket_lifecycle_policy_enabled',
  's3_bucket_versioning_and_lifecycle_policy_enabled',
];
const NO_REMEDY = [
  'lambda_function_concurrent_execution_limit_configured',
  'lambda_function_in_vpc',
  'vpc_default_security_group_restricts_all_traffic',
];

describe.each(clients.map((client, i) => [client, i] as const))(
  'a careless estate that %s applied',
  (client, i) => {
    it('plans no change under warn, and hears of each violation', () => {
      const { changes, controls } = rolledOut[i]!.warned;
      expect(changes).toEqual([]);
      expect(controls).toEqual([...FIXED, ...NEW_ONLY, ...NO_PARAMETER, ...NO_REMEDY].sort());
    });

    it('loses nothing under fix', async () => {
      const { name, fixed } = rolledOut[i]!;
      expect(fixed.changes.filter((change) => !/^(create|update) /.test(change))).toEqual([]);
      expect(fixed.changes).toContain('update aws_db_instance.this["old"]');
      // The fixed policy refuses to hand the object out over moto's plain HTTP.
      expect(await aws.s3(`/${name}?list-type=2`)).toMatch(/<Key>order.txt<.*<Size>9</s);
    });

    it('then plans no change, and hears only of what was not fixed', () => {
      const { changes, controls, warnings } = rolledOut[i]!.next;
      expect(changes).toEqual([]);
      expect(controls).toEqual([...NEW_ONLY, ...NO_PARAMETER, ...NO_REMEDY].sort());
      expect(warnings.find((text) => text.includes(NEW_ONLY[0]!))).toMatch(
        /replace.*Copy a snapshot with encryption/s,
      );
    });

    it('has protected databases, of which only the new one is encrypted', async () => {
      for (const [key, { region }] of Object.entries(DATABASES[client])) {
        const database = await aws.query('rds', { Action: 'DescribeDBInstances' }, region);
        expect(database).toContain(`<StorageEncrypted>${key === 'new'}<`);
        expect(database).toContain('<DeletionProtection>true<');
        expect(database).toContain('<BackupRetentionPeriod>35<');
        expect(database).toContain('<IAMDatabaseAuthenticationEnabled>true<');
        expect(database).toMatch(/<EnabledCloudwatchLogsExports>\s*<member>postgresql</);
      }
    });

    it('has a protected bucket', async () => {
      const setting = (name: string) => aws.s3(`/${rolledOut[i]!.name}?${name}`);
      expect(await setting('versioning')).toContain('<Status>Enabled<');
      expect(await setting('encryption')).toContain('<SSEAlgorithm>AES256<');
      expect(await setting('logging')).toContain('<TargetBucket>all-logs<');
      expect(await setting('policy')).toContain('aws:SecureTransport');
    });

    it("has a protected queue, key, function's log and VPC", async () => {
      const { name, ids } = rolledOut[i]!;
      const queue = await aws.json('sqs', 'AmazonSQS.GetQueueAttributes', {
        QueueUrl: ids.queue,
        AttributeNames: ['All'],
      });
      expect(queue.Attributes.SqsManagedSseEnabled).toBe('true');
      expect(await aws.json('kms', 'TrentService.GetKeyRotationStatus', { KeyId: ids.key })).toMatchObject({
        KeyRotationEnabled: true,
      });
      const { logGroups } = await aws.json('logs', 'Logs_20140328.DescribeLogGroups', {
        logGroupNamePrefix: `/aws/lambda/${name}`,
      });
      expect(logGroups).toMatchObject([{ retentionInDays: 365 }]);
      expect(await aws.query('ec2', { Action: 'DescribeFlowLogs' })).toContain(`<resourceId>${ids.vpc}<`);
    });
  },
);
