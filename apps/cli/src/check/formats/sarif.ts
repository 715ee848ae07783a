import { createHash } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { ControlDefinition } from '@forkless/engine';
import type { Place } from '@forkless/engine/plans';
import { isConfigFile } from '@forkless/engine/reader';
import { pathFrom } from '../../files/walk';
import { oneLine } from '../../terminal/style';
import { sarifLocation, sarifLog, sarifMessage } from '../../verify/sarif-log';
import { type Outcome, problemTitles } from '../outcome';
import type { CheckPolicy } from '../policy';
import { explanationOf, findingsOf } from './findings';

/** GitHub refuses a run with more. */
const MAX_RESULTS = 25_000;
const LEVELS = { block: 'error', warn: 'warning', unknown: 'note' };
/** The middle of each band in which GitHub shows a score by that name. */
const SCORES = { critical: '9.5', high: '8.0', medium: '5.5', low: '2.0' };

const ruleOf = ({ id, title, description, fix, severity }: ControlDefinition): object => ({
  id,
  shortDescription: { text: title },
  fullDescription: { text: description.slice(0, 1024) },
  help: { text: fix },
  properties: { tags: ['security'], 'security-severity': SCORES[severity] },
});

/** GitHub reads only `primaryLocationLineHash`. Its own would merge all that stand at one `module` block. */
const fingerprints = (...identity: string[]): object => ({
  primaryLocationLineHash: `${createHash('sha256').update(identity.join('\n')).digest('hex').slice(0, 32)}:1`,
});

function repositoryAround(dir: string): string | undefined {
  if (existsSync(join(dir, '.git'))) return dir;
  return dirname(dir) === dir ? undefined : repositoryAround(dirname(dir));
}

export function toSarif(outcome: Outcome, policy: Pick<CheckPolicy, 'controls'>, dir: string): object {
  // Code scanning looks a path up from the repository's root, wherever the job runs.
  const root = repositoryAround(resolve(dir)) ?? '.';
  const locationOf = ({ file, line }: Place) => sarifLocation(pathFrom(root, file), line);
  // It refuses a result that has no place.
  const anywhere = { file: join(dir, readdirSync(dir).sort().find(isConfigFile) ?? 'main.tf'), line: 1 };

  const problems = outcome.problems.map(({ code, message }) => ({
    ruleId: code,
    level: 'error',
    message: sarifMessage(message),
    locations: [locationOf(anywhere)],
    partialFingerprints: fingerprints(message),
  }));
  // It would show a suppressed result as an open alert, so those that are waived stay out.
  const all = findingsOf(outcome).flatMap(({ kind, first, addresses }) => {
    if (kind === 'waived') return [];
    const place = locationOf(first.location ?? anywhere);
    const related = first.change_at && { relatedLocations: [{ id: 1, ...locationOf(first.change_at) }] };
    const explanation = `${kind === 'unknown' ? 'Unknown. ' : ''}${explanationOf(first)}`;
    return addresses.map((address) => ({
      ruleId: first.control,
      level: LEVELS[kind],
      message: sarifMessage(oneLine(`${address}: ${explanation}`)),
      locations: [{ ...place, logicalLocations: [{ fullyQualifiedName: address, kind: 'resource' }] }],
      ...related,
      partialFingerprints: fingerprints(first.control, address),
    }));
  });
  const results = [...problems, ...all].slice(0, MAX_RESULTS);
  const leftOut = problems.length + all.length - results.length;
  const notes = [
    ...outcome.notes,
    ...(leftOut > 0
      ? [`The ${leftOut} lightest results are left out, since code scanning takes ${MAX_RESULTS}.`]
      : []),
  ];
  return sarifLog({
    name: 'forkless check',
    rules: [
      ...policy.controls.map(({ definition }) => ruleOf(definition)),
      ...Object.entries(problemTitles).map(([id, text]) => ({ id, shortDescription: { text } })),
    ],
    isWhole: problems.length === 0,
    notifications: [
      ...problems.map(({ level, message }) => ({ level, message })),
      ...notes.map((note) => ({ level: 'warning', message: sarifMessage(note) })),
    ],
    results,
  });
}
