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

export interface RuleResult {
  readonly rule: string;
  readonly outcome: RuleOutcome;
  readonly changes: readonly Change[];
  /** The module directories in which it matched. */
  readonly appliesIn: readonly string[];
  /** Cause and cure, for `not_configured`, `conflict` and `failed`. */
  readonly message?: string;
}

export interface ControlResult {
  readonly control: string;
  readonly outcome: 'enforced' | 'already_satisfied' | 'not_applicable' | 'failed';
  readonly changes: readonly Change[];
  /** The module directories that hold a resource which the control checks. */
  readonly appliesIn: readonly string[];
  readonly message?: string;
}

export interface Warning {
  /** A stable snake_case name, such as `control_unsatisfiable`. */
  readonly code: string;
  readonly message: string;
}
