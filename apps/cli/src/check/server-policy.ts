import { builtInControls } from '@forkless/catalog';
import { type CallInput, getCheckPolicy } from '@forkless/contracts';
import { asExemption, conditionSchema, controlDefinitionSchema, controlParams } from '@forkless/engine';
import { type Connection, connect, requireToken, statusOf } from '../api/connection';
import { readParams } from '../catalog/rule-params';
import { CliError, UsageError } from '../errors';
import { savedLogins } from '../login/saved-logins';
import type { CheckPolicy, CheckPolicyOptions } from './policy';

type Question = CallInput<typeof getCheckPolicy>['body'];

export async function serverPolicy(options: CheckPolicyOptions): Promise<CheckPolicy> {
  const { baseline, framework: frameworks, control: controls, mode, param = [] } = options;
  if (!baseline && !options.registry && savedLogins().length === 0) {
    throw new UsageError(
      'Say what to judge the plan by: --framework soc2, --control ID, or the Baseline of a server, with --registry URL or after `forkless login URL`.',
    );
  }
  const connection = connect(options);
  const question = { baseline, frameworks, controls, mode };
  const policy = await askPolicy(connection, question);
  if (param.length === 0) return policy;
  // Only the answer tells which controls there are, and so how to read a parameter.
  const declared = policy.controls.map(({ id, definition }) => ({ id, params: controlParams(definition) }));
  return askPolicy(connection, { ...question, params: Object.fromEntries(readParams(param, [], declared)) });
}

export async function askPolicy(
  connection: Connection,
  body: Question,
): Promise<CheckPolicy & { organization: string }> {
  requireToken(connection);
  const answer = await connection.api(getCheckPolicy, { body }).catch((error: unknown) => {
    if (statusOf(error) !== 404) throw error;
    throw new CliError(
      `${connection.url} has no policy for \`forkless check\`. Give the registry's address, not the dashboard's, or have the server upgraded.`,
    );
  });
  const named = answer.controls.map((control) => ({
    ...control,
    leftOut: null,
    // A later server may write a condition that this engine would misread.
    definition: control.definition
      ? controlDefinitionSchema.safeParse(control.definition).data
      : builtInControls().get(control.id),
  }));
  return {
    ...answer,
    baseline: body.baseline ?? 'enforced',
    controls: named.flatMap(({ definition, ...control }) => (definition ? { ...control, definition } : [])),
    missing: named.filter(({ definition }) => !definition),
    waivers: answer.waivers.flatMap(({ where, ...waiver }) => {
      if (!where) return waiver;
      const { data } = conditionSchema.safeParse(where);
      return data ? { ...waiver, where: asExemption(data) } : [];
    }),
  };
}
