import type { Command } from 'commander';
import type { EnforceOptions } from '../baseline/enforce';
import { defineCommand, withExamples } from '../program/define-command';
import { registryOption } from '../program/options';
import type { Show } from '../program/result';
import type { DiffOptions } from './diff';
import type { PullOptions } from './pull';
import type { PushOptions } from './push';

export function addPolicyCommands(program: Command, show: Show): void {
  const policy = withExamples(program.command('policy'), [
    'forkless policy pull',
    'forkless policy push && forkless policy enforce --note "Replace our EKS fork"',
  ]).description('keep the Baseline, own rules, own controls and rulesets in a folder');
  const define = (name: string, description: string, example: string): Command =>
    defineCommand(policy, name, description, [`forkless policy ${name} ${example}`])
      .argument('[dir]', 'the folder', 'policy')
      .addOption(registryOption());

  define('pull', "write the server's policy to the folder", 'infra/policy')
    .option('--force', 'replace files that have changes which were not pushed')
    .action(async (dir: string, options: PullOptions) =>
      show(await (await import('./pull')).pull(dir, options)),
    );

  define('diff', 'check the folder, and show what a push and an Enforce would change', '--prune')
    .option('--prune', 'show a push that deletes what the folder lacks')
    .option('--exit-code', 'exit 1 when there is a difference')
    .action(async (dir: string, options: DiffOptions) =>
      show(await (await import('./diff')).diff(dir, options)),
    );

  define('push', 'save all of the folder on the server, or nothing', '--force --prune')
    .option('--prune', 'delete the rules, controls and rulesets that the folder lacks')
    .option('--force', 'replace what changed on the server since the folder was pulled')
    .action(async (dir: string, options: PushOptions) =>
      show(await (await import('./push')).push(dir, options)),
    );

  define(
    'enforce',
    'Enforce the draft, if the server has what the folder says',
    '--note "Replace our EKS fork"',
  )
    .option('--note <text>', 'why, for the history')
    .option('-y, --yes', 'do not ask, even on a terminal')
    .action(async (dir: string, options: EnforceOptions) =>
      show(await (await import('./enforce')).enforce(dir, options)),
    );
}
