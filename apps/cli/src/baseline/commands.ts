import type { Command } from 'commander';
import { defineCommand, withExamples } from '../program/define-command';
import { registryOption } from '../program/options';
import type { Show } from '../program/result';
import { DEFAULT_FILE } from './default-file';
import type { DiffOptions } from './diff';
import type { EnforceOptions } from './enforce';
import type { ImpactOptions } from './impact';
import type { PullOptions } from './pull';
import type { PushOptions } from './push';

export function addBaselineCommands(program: Command, show: Show): void {
  const baseline = withExamples(program.command('baseline'), [
    'forkless baseline pull',
    'forkless baseline push && forkless baseline enforce --note "Protect the databases"',
  ]).description("keep your organization's Baseline in a YAML file");
  const define = (name: string, description: string, example: string): Command =>
    defineCommand(baseline, name, description, [`forkless baseline ${name} ${example}`]).addOption(
      registryOption(),
    );

  define('pull', 'write the draft to a file', 'policy/baseline.yaml')
    .argument('[file]', 'the YAML file', DEFAULT_FILE)
    .option('--enforced', 'take the Enforced Baseline instead of the draft')
    .option('--force', 'replace a file that has changes which were not pushed')
    .action(async (file: string, options: PullOptions) =>
      show(await (await import('./pull')).pull(file, options)),
    );

  define('diff', 'check a file, and compare it with the draft and with what is Enforced', '--exit-code')
    .argument('[file]', 'the YAML file', DEFAULT_FILE)
    .option('--exit-code', 'exit 1 when there is a difference')
    .action(async (file: string, options: DiffOptions) =>
      show(await (await import('./diff')).diff(file, options)),
    );

  define('push', 'replace the draft with a file', 'policy/baseline.yaml')
    .argument('[file]', 'the YAML file', DEFAULT_FILE)
    .option('--force', 'replace a draft that changed since the file was pulled')
    .action(async (file: string, options: PushOptions) =>
      show(await (await import('./push')).push(file, options)),
    );

  define('impact', 'show who would be blocked, warned or fixed if the draft were Enforced', '--exit-code')
    .option('--no-builds', 'judge the workspaces only, and do not build the modules in use under the draft')
    .option('--exit-code', 'exit 1 when a workspace would newly block, or a download would fail')
    .action(async (options: ImpactOptions) => show(await (await import('./impact')).impact(options)));

  define('enforce', 'freeze the draft as the next snapshot, and Enforce it', '--note "Protect the databases"')
    .argument(
      '[file]',
      `refuse unless the draft is what this file says (default: ${DEFAULT_FILE}, if it exists)`,
    )
    .option('--note <text>', 'why, for the history')
    .option('-y, --yes', 'do not ask, even on a terminal')
    .action(async (file: string | undefined, options: EnforceOptions) =>
      show(await (await import('./enforce')).enforce(file, options)),
    );
}
