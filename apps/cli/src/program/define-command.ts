import type { Command } from 'commander';

/** A command that has `--json`, and whose `--help` ends with examples. */
export function defineCommand(
  parent: Command,
  usage: string,
  description: string,
  examples: string[],
): Command {
  return withExamples(parent.command(usage).description(description), examples).option(
    '--json',
    'print one JSON value',
  );
}

export function withExamples(command: Command, examples: string[]): Command {
  const heading = examples.length > 1 ? 'Examples' : 'Example';
  return command.addHelpText('after', `\n${heading}:\n${examples.map((line) => `  ${line}`).join('\n')}`);
}
