/** The command could not do its job: exit 1. The message names the cause and the cure. */
export class CliError extends Error {
  override readonly name: string = 'CliError';

  /** `details` join the message in the `--json` answer. */
  constructor(
    message: string,
    readonly details: Record<string, unknown> = {},
  ) {
    super(message);
  }
}

/** The command line itself is wrong: exit 2. */
export class UsageError extends CliError {
  override readonly name = 'UsageError';
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
