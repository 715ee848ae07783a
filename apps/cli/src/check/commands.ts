import { type Command, Option } from 'commander';
import { defineCommand } from '../program/define-command';
import { controlOption, idList, modeOption, paramOption, registryOption, repeated } from '../program/options';
import type { Show } from '../program/result';
import type { CheckOptions } from './check';

export function addCheckCommand(program: Command, show: Show): void {
  defineCommand(program, 'check', 'judge every resource of a plan or a state by the controls', [
    'terraform show -json tfplan | forkless check - --framework soc2   # with no server',
    'forkless check plan.json --baseline draft --format markdown',
    'forkless check plan.json --upload --workspace prod/network',
  ])
    .argument('<plan>', 'what `terraform show -json` wrote, or - for standard input')
    .option('--dir <dir>', 'the configuration, where `init` was run', '.')
    .option('--framework <label>', "a framework's controls, such as soc2 (repeatable)", idList)
    .addOption(controlOption())
    .option('--control-file <file>', 'a control of your own, with no server (repeatable)', repeated)
    .addOption(
      new Option(
        '--baseline <which>',
        "the organization's Baseline (default: enforced, unless frameworks or controls are named)",
      ).choices(['enforced', 'draft']),
    )
    .addOption(modeOption())
    .addOption(paramOption())
    .option('--fail-on-unknown', 'exit 1 also when a blocking control cannot be decided')
    .addOption(
      new Option('--format <format>', 'what to print')
        .choices(['text', 'json', 'sarif', 'markdown'])
        .default('text'),
    )
    .option('--upload', 'send the verdicts on the whole catalog to the server; never a value')
    .option('--workspace <name>', 'what the upload is filed under')
    .option('--commit <id>', "the upload's commit (default: from the CI system, or git)")
    .addOption(registryOption())
    .action(async (plan: string, options: CheckOptions) =>
      show(await (await import('./check')).check(plan, options)),
    );
}
