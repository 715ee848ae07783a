import type { PostureSelection } from '@forkless/contracts';
import type { Database } from '@forkless/db';
import { unknownName } from '@forkless/policy';
import { invalid } from '../core';
import { type HostedFramework, hostedFrameworks } from '../policy/instance-catalog';

export interface Clause {
  readonly clause: string;
  readonly controls: string[];
  /** How many more checks the source maps to it, which the framework's host does not turn on. */
  unchecked: number;
}

const byNumber = new Intl.Collator('en', { numeric: true }).compare;
// By the mapping, which a built-in framework keeps for the life of the process.
const known = new WeakMap<object, readonly Clause[]>();

/** Those without a control too. */
export function clausesOf({ controls, optInControls, unenforceable }: HostedFramework): readonly Clause[] {
  const cached = known.get(controls);
  if (cached) return cached;
  const clauses = new Map<string, Clause>();
  for (const mapping of [controls, optInControls, unenforceable]) {
    for (const [id, names] of Object.entries(mapping)) {
      for (const clause of names.filter(Boolean)) {
        const entry = clauses.get(clause) ?? { clause, controls: [], unchecked: 0 };
        if (mapping === controls) entry.controls.push(id);
        else entry.unchecked++;
        clauses.set(clause, entry);
      }
    }
  }
  const sorted = [...clauses.values()].sort((a, b) => byNumber(a.clause, b.clause));
  known.set(controls, sorted);
  return sorted;
}

export async function frameworkNamed(db: Database, label: string): Promise<HostedFramework> {
  const frameworks = await hostedFrameworks(db);
  const framework = frameworks.get(label);
  if (framework) return framework;
  throw invalid('framework', unknownName('framework', label, [...frameworks.keys()]));
}

/** The ids of the controls that a query is about. Undefined: all of them. */
export async function selectedControls(
  db: Database,
  { framework: label, clause, control }: PostureSelection,
): Promise<string[] | undefined> {
  if (label === undefined) {
    if (clause !== undefined) throw invalid('clause', 'needs a framework');
    return control === undefined ? undefined : [control];
  }
  const framework = await frameworkNamed(db, label);
  const ids =
    clause === undefined
      ? Object.keys(framework.controls)
      : clausesOf(framework).find((each) => each.clause === clause)?.controls;
  if (!ids) throw invalid('clause', `is no clause of ${framework.name}`);
  return ids.filter((id) => id === (control ?? id));
}
