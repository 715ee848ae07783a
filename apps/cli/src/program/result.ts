import { withEscapes } from '../terminal/style';

/** What a command has to say, for a program and for a person. */
export interface Result {
  readonly json: unknown;
  readonly text: string;
  /** A finding or a refusal: exit 1. */
  readonly failed?: boolean;
  /** What went wrong once the result stood. It follows on standard error: exit 1. */
  readonly error?: string | undefined;
}

export type Show = (result: Result) => void;

export const toJson = (value: unknown): string => `${withEscapes(JSON.stringify(value, null, 2))}\n`;

export function printJson(value: unknown): void {
  process.stdout.write(toJson(value));
}
