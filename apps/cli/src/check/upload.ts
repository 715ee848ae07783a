import { execFileSync } from 'node:child_process';
import {
  type CheckedResource,
  commitName,
  uploadCheck,
  uploadLimits,
  workspaceName,
} from '@forkless/contracts';
import type { ControlDefinition } from '@forkless/engine';
import type { PlanJudge, PlannedResource } from '@forkless/engine/plans';
import type { z } from 'zod';
import { connect, type ServerOptions } from '../api/connection';
import { CliError, UsageError } from '../errors';
import { oneLine } from '../terminal/style';
import { count, hint } from '../terminal/text';
import { notJudged } from './outcome';
import { askPolicy } from './server-policy';
import { type JudgedResource, judgeAll, type Subject } from './verdicts';

export interface UploadOptions extends ServerOptions {
  readonly dir: string;
  readonly workspace?: string;
  readonly commit?: string;
}

/** Of GitHub Actions, GitLab CI, Atlantis, HCP Terraform, Azure Pipelines, Bitbucket, Buildkite, CircleCI and Jenkins. */
const COMMIT_VARIABLES = [
  'GITHUB_SHA',
  'CI_COMMIT_SHA',
  'HEAD_COMMIT',
  'TFC_CONFIGURATION_VERSION_GIT_COMMIT_SHA',
  'BUILD_SOURCEVERSION',
  'BITBUCKET_COMMIT',
  'BUILDKITE_COMMIT',
  'CIRCLE_SHA1',
  'GIT_COMMIT',
];

/** Refuses wrong flags before any work, and gives the function that uploads. */
export function uploader(options: UploadOptions): (subject: Subject) => Promise<object> {
  if (options.workspace === undefined)
    throw new UsageError('--upload needs --workspace NAME, such as prod/network: one name for each state.');
  const workspace = flag('--workspace', workspaceName, options.workspace);
  const commit =
    options.commit === undefined ? findCommit(options.dir) : flag('--commit', commitName, options.commit);

  return async (subject) => {
    const connection = connect(options);
    // No flag of this run bears on the evidence: it goes by the Enforced Baseline's parameters and waivers.
    const policy = await askPolicy(connection, { every_control: true });
    const body = {
      workspace,
      commit,
      checked_at: new Date().toISOString(),
      kind: subject.plan.kind,
      incomplete: [...subject.plan.incomplete],
      controls: policy.controls.map(({ id }) => id),
      resources: Array.from(judgeAll(subject, policy), (judged) => toUploaded(judged, subject.judge)),
    };
    if (Buffer.byteLength(JSON.stringify(body)) > uploadLimits.bytes)
      throw new CliError(
        `It is past the limit of ${uploadLimits.bytes / 2 ** 20} MB. Split the configuration.`,
      );
    const answer = await connection.api(uploadCheck, { params: { org: policy.organization }, body });
    hint(`Uploaded the verdicts on ${count(body.resources.length, 'resource')} as ${oneLine(workspace)}.`);
    if (!answer.latest) hint('The workspace has a newer run, which stays its latest.');
    if (policy.missing.length > 0) hint(`The upload is not whole. ${oneLine(notJudged(policy.missing))}`);
    return answer;
  };
}

function toUploaded({ resource, origin, verdicts }: JudgedResource, judge: PlanJudge): CheckedResource {
  const lists: Pick<CheckedResource, 'pass' | 'fail' | 'unknown' | 'waived'> = {
    pass: [],
    fail: [],
    unknown: [],
    waived: [],
  };
  for (const { applied, status } of verdicts) lists[status].push(applied.control.id);
  const unfixable = verdicts.flatMap(({ applied: { control }, status }) =>
    origin.served && status !== 'pass' && remedyPassesOver(resource, control, judge) ? control.id : [],
  );
  return {
    address: resource.address,
    module: origin.modules[0] ?? null,
    served: origin.served,
    ...lists,
    ...(unfixable.length > 0 && { unfixable }),
  };
}

/** So that impact promises no fix that will not come, as for a database that is restored from a snapshot. */
function remedyPassesOver(
  resource: PlannedResource,
  { remedy }: ControlDefinition,
  judge: PlanJudge,
): boolean {
  const edits = remedy?.edits.filter(
    ({ match, older_provider: isOlder }) =>
      !isOlder && (!match || [match.resource].flat().includes(resource.type)),
  );
  return edits?.every(({ where }) => where && judge.meets(resource, where) !== true) ?? false;
}

function flag(name: string, schema: z.ZodType<string>, value: string): string {
  const { data, error } = schema.safeParse(value);
  if (data === undefined) throw new UsageError(`${name} ${error?.issues[0]?.message}.`);
  return data;
}

function findCommit(dir: string): string | null {
  const given = COMMIT_VARIABLES.map((name) => process.env[name] ?? '').find((id) =>
    /^[\da-f]{7,64}$/i.test(id),
  );
  if (given) return given;
  try {
    return execFileSync('git', ['rev-parse', 'HEAD'], { cwd: dir, encoding: 'utf8', stdio: 'pipe' }).trim();
  } catch {
    return null;
  }
}
