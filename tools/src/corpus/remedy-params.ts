import { builtInControls } from '@forkless/catalog';

const ACCOUNT = '111122223333';
const role = (name: string): string => `arn:aws:iam::${ACCOUNT}:role/${name}`;

/** What an organization might give for each parameter that a remedy waits for, by the parameter's name. */
const VALUES: Readonly<Record<string, unknown>> = {
  alarm_topic_arn: `arn:aws:sns:eu-west-1:${ACCOUNT}:alarms`,
  client_certificate_id: 'a1b2c3',
  clients_use_https: true,
  dead_letter_arn: `arn:aws:sqs:eu-west-1:${ACCOUNT}:dead-letters`,
  instance_profile: 'default-instance',
  kms_key_arn: `arn:aws:kms:eu-west-1:${ACCOUNT}:key/1234abcd-12ab-34cd-56ef-1234567890ab`,
  log_bucket: 'acme-logs',
  log_group_arn: `arn:aws:logs:eu-west-1:${ACCOUNT}:log-group:audit`,
  log_role_arn: role('log-delivery'),
  monitoring_role_arn: role('rds-monitoring'),
  no_outside_key: true,
  replica_bucket: 'acme-replica',
  replication_role_arn: role('replication'),
  root_object: 'index.html',
  root_volumes_have_defaults: true,
  tiering_days: 30,
};

function paramsOf(id: string): Record<string, unknown> {
  const required = Object.entries(builtInControls().get(id)?.remedy?.params ?? {})
    .filter(([name, param]) => param.default === undefined || name in VALUES)
    .map(([name]) => name);
  const unknown = required.find((name) => !(name in VALUES));
  if (unknown) throw new Error(`The remedy of ${id} needs ${unknown}. Give it a value in remedy-params.ts.`);
  return Object.fromEntries(required.map((name) => [name, VALUES[name]]));
}

/** By control id, all that the remedies of these controls need. */
export function remedyParams(ids: readonly string[]): Record<string, Record<string, unknown>> {
  const entries = ids.map((id) => [id, paramsOf(id)] as const);
  return Object.fromEntries(entries.filter(([, params]) => Object.keys(params).length > 0));
}
