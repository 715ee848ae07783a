import { type Command, Option } from 'commander';
import { defineCommand } from '../program/define-command';
import {
  controlOption,
  fixOption,
  idList,
  modeOption,
  paramOption,
  registryOption,
  rulesOption,
} from '../program/options';
import type { Show } from '../program/result';
import type { PreviewOptions } from './preview';
import type { RulesOptions } from './rules';

export function addCatalogCommands(program: Command, show: Show): void {
  defineCommand(program, 'rules', 'list or search the rules, or show one with an example', [
    'forkless rules eks',
    'forkless rules eks_node_group_set_desired_size',
  ])
    .argument('[words...]', "a rule's id, or words to search for")
    .option('--own', "include your organization's own rules")
    .option('--registry <url>', "ask this server instead of this command's own catalog")
    .action(async (words: string[], options: RulesOptions) =>
      show(await (await import('./rules')).rules(words, options)),
    );

  defineCommand(program, 'controls', 'list or search the controls, or show one with its remedy', [
    'forkless controls s3',
    'forkless controls s3_bucket_logging_enabled',
  ])
    .argument('[words...]', "a control's id, or words to search for")
    .option('--own', "include your organization's own controls")
    .option('--registry <url>', "ask this server instead of this command's own catalog")
    .action(async (words: string[], options: RulesOptions) =>
      show(await (await import('./controls')).controls(words, options)),
    );

  defineCommand(program, 'preview', 'show what a server would change in a registry module', [
    'forkless preview terraform-aws-modules/eks/aws@21.19.0 --rules eks_node_group_set_desired_size',
    'forkless preview terraform-aws-modules/s3-bucket/aws --baseline draft --framework soc2',
  ])
    .argument('<module>', 'NAMESPACE/NAME/PROVIDER, with @VERSION for another than the latest')
    .option('--version <version>', 'the same as @VERSION')
    .addOption(rulesOption())
    .option('--rule-file <file>', 'a rule of your own that is not saved yet')
    .addOption(paramOption())
    .option('--framework <label>', "a framework's controls, such as soc2")
    .addOption(controlOption())
    .option('--control-file <file>', 'a control of your own that is not saved yet')
    .addOption(modeOption())
    .addOption(fixOption())
    .option('--ruleset <name>', "one of your organization's Rulesets")
    .addOption(
      new Option(
        '--baseline <which>',
        'the Baseline to start from (default: enforced; with a file of your own, none)',
      ).choices(['enforced', 'draft', 'none']),
    )
    .option('--disable <ids>', 'rules or controls to leave out', idList)
    .addOption(registryOption())
    .action(async (module: string, options: PreviewOptions) =>
      show(await (await import('./preview')).preview(module, options)),
    );
}
