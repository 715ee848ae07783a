import { posix } from 'node:path';
import type { Change, ControlResult, EditResult, RuleOutcome, RuleResult } from '@forkless/engine';
import {
  type BuildReport,
  type LeftOut,
  type PolicyControl,
  type PolicyRule,
  Refusal,
  type ResolvedPolicy,
} from '@forkless/model';
import { type ControlPart, detailOf, partIn } from './control-parts';
import { editCounts, summedEdits } from './edit-counts';
import { type Layout, withCallees } from './vendoring/layout';
import type { MergedPackage } from './vendoring/merge-packages';
import type { PackageNode } from './vendoring/package-node';

const FAILURES = ['conflict', 'not_configured', 'failed'] as const;
/** Of several packages' outcomes, the earliest here stands for all. */
const PRECEDENCE = [
  ...FAILURES,
  'declared',
  'enforced',
  'already_satisfied',
  'waived',
  'disabled',
  'not_applicable',
] as const;
const FAILURES_SHOWN = 3;

/** What one rule or control did in all the packages together, with paths as they are served. */
export interface Outcome {
  readonly outcome: RuleOutcome | ControlResult['outcome'] | LeftOut['outcome'];
  readonly message: string | null;
  readonly changes: Change[];
  readonly appliesIn: string[];
}

export interface Outcomes {
  readonly rules: readonly (Outcome & { readonly rule: PolicyRule; readonly edits: readonly EditResult[] })[];
  readonly controls: readonly (Outcome & {
    readonly control: PolicyControl;
    readonly parts: readonly ControlPart[];
  })[];
}

function combine(parts: readonly Outcome[], otherwise: Outcome['outcome'] = 'not_applicable'): Outcome {
  const outcome = PRECEDENCE.find((name) => parts.some((part) => part.outcome === name)) ?? otherwise;
  return {
    outcome,
    message: parts.find((part) => part.outcome === outcome)?.message ?? null,
    changes: parts.flatMap(({ changes }) => changes),
    appliesIn: [...new Set(parts.flatMap(({ appliesIn }) => appliesIn))].sort(),
  };
}

const isFailure = ({ outcome }: Pick<Outcome, 'outcome'>): boolean =>
  FAILURES.some((name) => name === outcome);

export function gatherOutcomes(
  policy: ResolvedPolicy,
  root: PackageNode,
  layout: Layout,
  merged: MergedPackage,
): Outcomes {
  const nodes = withCallees(root);
  const gather = (
    leftOut: LeftOut | null,
    resultIn: (node: PackageNode) => RuleResult | ControlResult | undefined,
  ) => {
    const parts = nodes.flatMap((node): Outcome[] => {
      const result = resultIn(node);
      const path = layout.get(node);
      if (!result || (path === undefined && !isFailure(result))) return [];
      const within = node === root ? '' : `In ${node.label}: `;
      return [
        {
          outcome: result.outcome,
          message: result.message ? within + result.message : null,
          changes: result.changes.map((change) => merged.place(node, change)),
          appliesIn: result.appliesIn.map((dir) => posix.join(path ?? '.', dir)),
        },
      ];
    });
    return combine(parts, leftOut?.outcome);
  };
  return {
    rules: policy.rules.map((rule) => ({
      rule,
      edits: summedEdits(
        [...layout.keys()].flatMap((node) => node.patched.rules[node.rules.indexOf(rule)]?.edits ?? []),
      ),
      ...gather(rule.leftOut, (node) => node.patched.rules[node.rules.indexOf(rule)]),
    })),
    controls: policy.controls.map((control) => ({
      control,
      parts: [...layout].flatMap(([node, path]) => partIn(node, path, control.id, merged)),
      ...gather(control.leftOut, (node) =>
        node.patched.controls.find((result) => result.control === control.id),
      ),
    })),
  };
}

/** A policy can hold a rule twice, with other parameters; here it is one entry. */
export function outcomesById({ rules, controls }: Outcomes): BuildReport['outcomes'] {
  const entry = (kind: 'rule' | 'control', results: readonly Outcome[]) => {
    const { outcome, message, changes } = combine(results);
    return { kind, outcome, message, changes };
  };
  const ofRule = (id: string) => {
    const results = rules.filter(({ rule }) => rule.definition.id === id);
    return {
      ...entry('rule', results),
      edits: editCounts(summedEdits(results.flatMap(({ edits }) => edits))),
    };
  };
  return Object.fromEntries<BuildReport['outcomes'][string]>([
    ...controls.map(
      (result) =>
        [
          result.control.id,
          { ...entry('control', [result]), ...detailOf(result.control, result.parts) },
        ] as const,
    ),
    ...rules.map(({ rule: { definition } }) => [definition.id, ofRule(definition.id)] as const),
  ]);
}

export function failureOf(outcomes: BuildReport['outcomes'], label: string): Refusal | undefined {
  const failures = Object.entries(outcomes).filter(([, result]) => isFailure(result));
  if (failures.length === 0) return undefined;
  const sentences = failures
    .slice(0, FAILURES_SHOWN)
    .map(([id, { kind, outcome, message }]) =>
      `In ${label}, the ${kind} ${id} has the outcome ${outcome}. ${message ?? ''}`.trim(),
    );
  const more = failures.length - FAILURES_SHOWN;
  return new Refusal(
    'rule_failed',
    [...sentences, ...(more > 0 ? [`${more} more failed too.`] : [])].join(' '),
  );
}
