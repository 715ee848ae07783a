export interface RuleFileIssue {
  readonly line: number;
  readonly column: number;
  /** As in `edits[0].set.path`; empty when the fault is in the YAML itself. */
  readonly field: string;
  readonly message: string;
}

/** Its message has a line for each issue: `file:line:column: field: cause`. */
export class RuleFileError extends Error {
  override readonly name = 'RuleFileError';

  constructor(
    readonly issues: readonly RuleFileIssue[],
    fileName = 'rule',
  ) {
    const lines = issues.map(({ line, column, field, message }) =>
      [`${fileName}:${line}:${column}`, field, message].filter(Boolean).join(': '),
    );
    super(lines.join('\n'));
  }
}
