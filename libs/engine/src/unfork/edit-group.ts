import type { RuleEdit } from '../rules/rule-definition';

/** An edit without its match. */
export type Operation = Omit<RuleEdit, 'match'>;

/** The edits of one block or file. */
export interface EditGroup {
  /** Such as `aws_sqs_queue.this in main.tf`. */
  readonly title: string;
  readonly edits: readonly RuleEdit[];
}

export const sizeOf = (operations: readonly unknown[]): number => JSON.stringify(operations).length;
