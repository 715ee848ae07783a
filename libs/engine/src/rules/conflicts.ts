import { globsOverlap } from '../glob';
import type { RuleUse } from '../model/patch';
import { samePath } from '../paths';
import { cancellation } from './cancellation';
import { compileRule, type CompiledEdit, type CompiledRule, type Match, type Tests } from './compile-rule';
import { contradiction, type Contradiction } from './contradiction';

export interface Conflict {
  readonly rules: [string, string];
  readonly message: string;
}

type Judge = (a: CompiledEdit, b: CompiledEdit) => Contradiction | undefined;

const contradictionOrCancellation: Judge = (a, b) => {
  const why = cancellation(a, b);
  return why === undefined ? contradiction(a, b) : { why };
};

export function conflictMessage(ids: readonly [string, string], why: string): string {
  const [first, second] = ids.toSorted();
  return `Rules "${first}" and "${second}" contradict each other: ${why}. Leave one of them out, or narrow it to other modules or resources.`;
}

/** The pairs of rules that cannot both hold, judged without a module. A rule that lacks a parameter is in none. */
export function findConflicts(rules: readonly RuleUse[]): Conflict[] {
  return conflictsAmong(rules.map(compileRule), contradictionOrCancellation).map(({ pair, message }) => ({
    rules: [pair[0].id, pair[1].id],
    message,
  }));
}

export function conflictsAmong(rules: readonly CompiledRule[], judge: Judge = contradiction) {
  const sorted = rules.toSorted((a, b) => Number(a.id > b.id) - Number(a.id < b.id));
  return sorted.flatMap((first, i) =>
    sorted.slice(i + 1).flatMap((second) => {
      const why = firstContradiction(first, second, judge);
      if (why === undefined) return [];
      return [{ pair: [first, second] as const, message: conflictMessage([first.id, second.id], why) }];
    }),
  );
}

function firstContradiction(first: CompiledRule, second: CompiledRule, judge: Judge): string | undefined {
  for (const a of first.edits) {
    for (const b of second.edits) {
      if (!(reachesModule(a) && reachesModule(b)) && !meet(a.match, b.match)) continue;
      const found = judge(a, b) ?? judge(b, a);
      if (!found || !overlap(a.match.dirs, b.match.dirs)) continue;
      if (found.moduleWide) return found.why;
      if (meet(a.match, b.match) && !exclude(a, b)) return `${found.why} on ${sharedLabel(a.match, b.match)}`;
    }
  }
  return undefined;
}

/** Only such edits can contradict each other from two blocks. */
const reachesModule = ({ action, match }: CompiledEdit): boolean =>
  action.op === 'add_block' ||
  action.op === 'require_provider' ||
  match.kind === 'terraform' ||
  (action.op === 'set' && action.path[0] === 'required_providers');

const overlap = (a: readonly string[], b: readonly string[]) =>
  a.some((x) => b.some((y) => globsOverlap(x, y)));
const meet = (a: Match, b: Match) =>
  a.kind === b.kind &&
  overlap(a.labels, b.labels) &&
  overlap(a.names, b.names) &&
  !a.where.some((x) => b.where.some((y) => samePath(x.path, y.path) && x.meaning !== y.meaning));

/** One edit needs what rules the other out, so that no block gets both. */
function exclude(a: CompiledEdit, b: CompiledEdit): boolean {
  const share = (when: Tests, unless: Tests) =>
    (['has', 'schemaHas'] as const).some((test) =>
      when[test].some((x) => unless[test].some((y) => samePath(x, y))),
    );
  return share(a.when, b.unless) || share(b.when, a.unless);
}

function sharedLabel(a: Match, b: Match): string {
  const shared = [
    ...a.labels.filter((x) => overlap([x], b.labels)),
    ...b.labels.filter((y) => overlap([y], a.labels)),
  ];
  const label = shared.find((each) => !each.includes('*')) ?? shared.find((each) => each !== '*');
  if (label === undefined) return `${a.kind} blocks`;
  return a.kind === 'resource' ? label : `${a.kind} "${label}"`;
}
