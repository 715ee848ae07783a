import type { Command } from 'commander';
import { defineCommand } from '../program/define-command';
import { paramOption, registryOption, repeated } from '../program/options';
import type { Show } from '../program/result';
import type { UnforkOptions } from './unfork';
import type { UpgradesOptions } from './upgrades';

export function addUnforkCommands(program: Command, show: Show): void {
  defineCommand(program, 'unfork', "turn a module's fork into a rule, with no server", [
    'forkless unfork ./our-eks --out our_eks.yaml',
    'forkless unfork ./our-eks --from terraform-aws-modules/eks/aws@21.19.0 --out our_eks.yaml',
    'forkless unfork .terraform/modules/queue --out our_queue.yaml',
  ])
    .argument('<fork>', "the fork's folder")
    .requiredOption('--out <file>', 'where to write the rule, whose id is the name of this file')
    .option(
      '--from <upstream>',
      'a folder, or NAMESPACE/NAME/PROVIDER with or without @VERSION (default: found)',
    )
    .option('--all-files', 'take in changes to documentation, examples, tests and tooling too')
    .option('--leave-out <glob>', 'files whose changes the rule is to lack (repeatable)', repeated)
    .option('--force', 'replace --out, even if someone has edited it')
    .addOption(registryOption("the server to name in the source line (default: the latest login's)"))
    .action(async (fork: string, options: UnforkOptions) =>
      show(await (await import('./unfork')).unforkFolder(fork, options)),
    );

  defineCommand(program, 'upgrades', "try a rule on each of a module's later releases, with no server", [
    'forkless upgrades our_eks.yaml',
    'forkless upgrades our_eks.yaml --from terraform-aws-modules/eks/aws@21.0.0',
  ])
    .argument('<rule>', "the rule's file")
    .option(
      '--from <release>',
      "NAMESPACE/NAME/PROVIDER@VERSION to start after (default: the rule's based_on)",
    )
    .addOption(paramOption())
    .action(async (rule: string, options: UpgradesOptions) =>
      show(await (await import('./upgrades')).upgrades(rule, options)),
    );
}
