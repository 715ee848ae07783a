import { pushPolicy } from '@forkless/contracts';
import { type ServerOptions, signedIn, statusOf } from '../api/connection';
import { digestOf } from '../baseline/baseline-text';
import { warningLine } from '../catalog/outcomes-text';
import { CliError, messageOf } from '../errors';
import { FileProblems } from '../files/config-file';
import type { Result } from '../program/result';
import { count, lines } from '../terminal/text';
import { renewBaseLine } from './base-line';
import { type CheckedPush, checkPush } from './check-push';
import { describeAtOnce, describeKept, describeOvertaken, describePush } from './describe';
import { keyOf, named } from './items';
import { writeLock } from './lock-file';
import { readPolicyFolder } from './read-folder';

export interface PushOptions extends ServerOptions {
  readonly force?: boolean;
  readonly prune?: boolean;
}

export async function push(dir: string, options: PushOptions): Promise<Result> {
  const folder = readPolicyFolder(dir);
  const server = await signedIn(options);
  const { api, org } = server;
  const checked = await checkPush(server, folder, options.prune);
  const { etag, body, problems, overtaken, kept } = checked;
  if (problems.length > 0) throw new FileProblems(problems, 'Nothing was pushed.');
  if (overtaken.length > 0 && !options.force) {
    const cure = 'Nothing was pushed. Run `forkless policy pull`, or add --force to let the folder win.';
    throw new CliError(lines(...overtaken.map(describeOvertaken), cure), {
      changed_on_server: named(overtaken),
    });
  }

  const { changes, enforce } = await api(pushPolicy, { params: { org }, body, ifMatch: etag }).catch(
    (error: unknown) => {
      if (statusOf(error) !== undefined) throw error;
      throw new CliError(
        `${messageOf(error)}\nAll of the push was saved, or none of it: \`forkless policy diff\` tells which.`,
      );
    },
  );
  const warnings = [...checked.warnings, ...remember(dir, org, checked)];
  return {
    json: { organization: org, changes, enforce, kept: named(kept), warnings },
    text: lines(
      changes.length > 0 ? `Pushed ${dir} to ${org}:` : `${org} already has what ${dir} says.`,
      ...describePush(changes),
      ...describeAtOnce(changes),
      ...describeKept(kept),
      ...warnings.map(warningLine),
      enforce.changes.length > 0 &&
        `Downloads get ${count(enforce.changes.length, 'change')} to the Baseline after \`forkless policy enforce\`.`,
    ),
  };
}

/** Notes what the server has now. The push stands even if the checkout is read-only, so that only gives a warning. */
function remember(dir: string, org: string, { pairs, kept }: CheckedPush): string[] {
  const digests = pairs.flatMap((pair) => {
    const digest = pair.local?.item ? digestOf(pair.local.item.text) : kept.includes(pair) && pair.base;
    return digest ? [[keyOf(pair), digest] as const] : [];
  });
  try {
    for (const { local } of pairs) if (local?.item) renewBaseLine(local, local.item);
    writeLock(dir, org, digests);
    return [];
  } catch (error) {
    return [`The push could not be noted in ${dir}, so the next one may need --force: ${messageOf(error)}`];
  }
}
