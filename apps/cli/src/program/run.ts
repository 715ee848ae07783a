import { CommanderError } from 'commander';
import { CliError, messageOf, UsageError } from '../errors';
import { colors, plainText } from '../terminal/style';
import { createProgram } from './program';
import { printJson, type Result } from './result';

/** Runs one command line and gives its exit code: 0 success, 1 a refusal or finding, 2 wrong usage. */
export async function run(args: string[]): Promise<number> {
  const json = args.includes('--json');
  // A program that asked for JSON in any way must be able to read a failure too.
  const jsonOnFailure = json || /(^| )--format[ =]json( |$)/.test(args.join(' '));
  let exitCode = 0;
  const show = (result: Result): void => {
    if (json) printJson(result.json);
    else if (result.text) process.stdout.write(result.text.endsWith('\n') ? result.text : `${result.text}\n`);
    if (result.error) printError(result.error);
    if (result.failed || result.error) exitCode = 1;
  };

  try {
    if (args[0] === '--version' || args[0] === '-V') {
      const { FORKLESS_VERSION: version } = await import('@forkless/settings');
      show({ json: { version }, text: version });
    } else {
      await createProgram(show).parseAsync(args, { from: 'user' });
    }
    return exitCode;
  } catch (error) {
    return fail(error, jsonOnFailure);
  }
}

function printError(message: string): void {
  console.error(`${colors(process.stderr).red('error:')} ${plainText(message)}`);
}

function fail(error: unknown, json: boolean): number {
  if (error instanceof CommanderError) {
    if (error.exitCode === 0) return 0;
    // Commander has written its message to standard error already.
    const message = error.code === 'commander.help' ? 'Name a command.' : error.message;
    if (json) printJson({ error: { message: message.replace(/^error: /, ''), exit_code: 2 } });
    return 2;
  }
  const exitCode = error instanceof UsageError ? 2 : 1;
  const message = messageOf(error);
  if (json) {
    printJson({ error: { message, exit_code: exitCode }, ...(error instanceof CliError && error.details) });
  }
  printError(message);
  if (process.env['FORKLESS_DEBUG']) console.error(error);
  return exitCode;
}
