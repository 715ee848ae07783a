export type RuleOutcome =
  'enforced' | 'already_satisfied' | 'not_applicable' | 'not_configured' | 'conflict' | 'failed';

export interface Change {
  readonly file: string;
  /** The block, as in `aws_eks_node_group.this` or `var.region`. */
  readonly address: string;
  /** From 1, in the file as the engine returns it. */
  readonly line: number;
  readonly action: string;
}

export interface EditResult {
  /** Its place among the rule's edits, from 1. */
  readonly edit: number;
  /** The blocks, files or directories in which it had something to do, or found that done. */
  readonly matches: number;
  readonly changes: number;
  /** The rule allows for it to match nothing: it is not required, or its own test left a block out. */
  readonly mayMiss: boolean;
  readonly failed: boolean;
}

/** One place at which a rule cannot be applied. */
export interface Problem {
  /** Absent for a fault of the result, which no one edit is sure to have made. */
  readonly edit?: number | undefined;
  /** Such as `aws_sqs_queue.this in main.tf`. */
  readonly where: string;
  /** Cause and cure. */
  readonly why: string;
}

export interface RuleResult {
  readonly rule: string;
  readonly outcome: RuleOutcome;
  readonly changes: readonly Change[];
  /** The module directories in which it matched. */
  readonly appliesIn: readonly string[];
  /** Without those that a parameter switches off. */
  readonly edits: readonly EditResult[];
  readonly problems: readonly Problem[];
  /** Cause and cure, for `not_configured`, `conflict` and `failed`. */
  readonly message?: string;
}

/** What a remedy wrote into one block. */
export interface Fix extends Change {
  /** The last line that it wrote. */
  readonly endLine: number;
  /** A live resource keeps its value, and gets a warning. */
  readonly newOnly: boolean;
  /** What the next apply does once `fix` is off again: it changes the value back, or deletes or replaces the resource. */
  readonly undo: 'reverts' | 'deletes' | 'replaces';
  /** The block without this remedy (empty for a new one), and with it. */
  readonly before: string;
  readonly after: string;
}

/** How a call with the module's defaults fares. `decided_at_plan` is where the code alone does not tell. */
export const VERDICTS_WORST_FIRST = [
  'dead_end',
  'needs_input',
  'decided_at_plan',
  'declared',
  'fixed',
  'satisfied',
] as const;
export type Verdict = (typeof VERDICTS_WORST_FIRST)[number];

export interface ControlResult {
  readonly control: string;
  readonly outcome: 'enforced' | 'declared' | 'already_satisfied' | 'not_applicable' | 'failed';
  readonly changes: readonly Change[];
  /** The module directories that hold a resource which the control checks. */
  readonly appliesIn: readonly string[];
  /** Those of them in which it relies on a companion that is declared to exist elsewhere. */
  readonly declaredIn: readonly string[];
  readonly fixes: readonly Fix[];
  /** The parameters without which its remedy cannot run. */
  readonly missingParams: readonly string[];
  /** Null where it checks nothing. */
  readonly verdict: Verdict | null;
  /** The module's inputs that cure a violation, the likeliest first. */
  readonly inputs: readonly string[];
  readonly message?: string;
}

export interface Warning {
  /** A stable snake_case name, such as `control_unsatisfiable`. */
  readonly code: string;
  readonly message: string;
}
