import { type ServerOptions, signedIn } from '../api/connection';
import { describeChanges, describeFixEffects } from '../baseline/describe';
import { warningLine } from '../catalog/outcomes-text';
import type { Result } from '../program/result';
import { colorDiff } from '../terminal/diff';
import { colors, plainText } from '../terminal/style';
import { lines } from '../terminal/text';
import { checkPush } from './check-push';
import { describeAtOnce, describeKept, describeOvertaken, describePush, diffOf } from './describe';
import { keyOf, named } from './items';
import { readPolicyFolder } from './read-folder';

export interface DiffOptions extends ServerOptions {
  readonly prune?: boolean;
  readonly exitCode?: boolean;
}

export async function diff(dir: string, options: DiffOptions): Promise<Result> {
  const folder = readPolicyFolder(dir);
  const server = await signedIn(options);
  const { pairs, changes, enforce, problems, warnings, kept, overtaken } = await checkPush(
    server,
    folder,
    options.prune,
  );
  const meant = new Set(changes.filter(({ change }) => change !== 'reworded').map(keyOf));
  const unified = pairs
    .filter((pair) => meant.has(keyOf(pair)))
    .map(diffOf)
    .join('');
  const differs = meant.size > 0 || kept.length > 0 || enforce.changes.length > 0;

  // With a problem, the server has judged only a part of the folder, and its summary would mislead.
  const summary = (): string[] => [
    changes.length > 0 ? `A push to ${server.org} changes:` : `A push to ${server.org} changes nothing.`,
    ...describePush(changes),
    ...describeAtOnce(changes),
    enforce.changes.length > 0 ? 'An Enforce then changes:' : 'An Enforce then changes nothing.',
    ...describeChanges(enforce.changes),
    ...describeFixEffects(enforce.fix_effects),
  ];
  return {
    json: {
      differs,
      diff: unified,
      changes,
      enforce,
      kept: named(kept),
      changed_on_server: named(overtaken),
      problems,
      warnings,
    },
    text: lines(
      unified ? colorDiff(unified) : null,
      ...(problems.length > 0 ? [] : summary()),
      ...describeKept(kept),
      ...[...overtaken.map((pair) => `${describeOvertaken(pair)} A push needs --force.`), ...warnings].map(
        warningLine,
      ),
      ...problems.map(({ message }) => `${colors().red('problem:')} ${plainText(message)}`),
    ),
    failed: problems.length > 0 || (differs && options.exitCode),
  };
}
