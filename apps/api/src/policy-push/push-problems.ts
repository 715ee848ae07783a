import type { PushProblem } from '@forkless/contracts';
import type { BaselineConfig, PolicyProblem, RulesetContent } from '@forkless/model';
import { checkBaseline, checkRuleset } from '@forkless/policy';
import { assertFits, assertRoomFor, assertTextFits } from '../policy/limits';
import { OWN_KINDS, type ParsedPush } from './parse-push';
import type { Plan, Standing } from './plan-push';

/** The draft or a ruleset: what names rules and controls. */
interface User {
  readonly kind: 'baseline' | 'ruleset';
  readonly id: string;
  readonly config: BaselineConfig | RulesetContent;
  readonly found: readonly PolicyProblem[];
  /** If the push does not hold it: the problems that it has already, which are not the push's. */
  readonly known?: () => readonly PolicyProblem[];
}

function problemsOf({ kind, id, config, found, known }: User, plan: Plan): PushProblem[] {
  const old = found.length > 0 ? (known?.() ?? []) : [];
  const faulty = plan.problems.flatMap((problem) => (problem.kind === 'ruleset' ? [] : problem.id));
  const missed = plan.steps.filter(
    (step) =>
      step.change === 'removed' && 'definition' in step && OWN_KINDS[step.kind].isUsedBy(config, step.id),
  );
  // A rule that cannot be read has its own problems, and is not also unknown wherever it is used.
  const told = [...faulty, ...missed.map((step) => step.id)];
  const problems = [
    ...missed.map((step) => ({
      field: found.find(({ ids }) => ids.includes(step.id))?.field ?? '',
      ids: [step.id],
      message: `It uses the ${step.kind} '${step.id}', which this push deletes. Take it out here, or keep the ${step.kind}.`,
    })),
    ...found.filter(
      ({ ids, field, message }) =>
        !ids.some((named) => told.includes(named)) &&
        !old.some((problem) => problem.field === field && problem.message === message),
    ),
  ];
  return problems.map(({ field, message, ids }) => ({ kind, id, field, line: null, message, ids }));
}

/** All of them, in the policy as it would be after the push. `ofDraft` are those of its draft. */
export function pushProblems(
  { view, stored }: Standing,
  push: ParsedPush,
  plan: Plan,
  ofDraft: readonly PolicyProblem[],
): PushProblem[] {
  const users: User[] = [
    {
      kind: 'baseline',
      id: 'draft',
      config: plan.draft,
      found: ofDraft,
      known: push.baseline ? undefined : () => checkBaseline(view.library, stored.baseline),
    },
    ...[...plan.after.rulesets].map(([id, config]) => ({
      kind: 'ruleset' as const,
      id,
      config,
      found: checkRuleset(plan.after, config),
      known: push.rulesets.some((sent) => sent.id === id) ? undefined : () => checkRuleset(view, config),
    })),
  ];
  return [...plan.problems, ...users.flatMap((user) => problemsOf(user, plan))];
}

/** The organization's limits, as for a single change. */
export function assertWithinLimits({ view, stored }: Standing, { after, steps }: Plan): void {
  const counts = ({ rulesets, library }: typeof view) => ({
    rulesets: rulesets.size,
    'own rules': library.ownRules.size,
    'own controls': library.ownControls?.size ?? 0,
  });
  const [was, will] = [counts(view), counts(after)];
  for (const what of ['rulesets', 'own rules', 'own controls'] as const)
    if (will[what] > was[what]) assertRoomFor(what, will[what] - 1);
  assertFits(view, after);

  const bytes = (texts: readonly { yaml: string }[]) =>
    texts.reduce((sum, { yaml }) => sum + Buffer.byteLength(yaml), 0);
  const held = [...stored.rules, ...stored.controls];
  const written = steps.filter((step) => 'definition' in step);
  const untouched = held.filter(({ id }) => !written.some((step) => step.id === id));
  assertTextFits(bytes(held), bytes([...untouched, ...written.filter(({ change }) => change !== 'removed')]));
}
