import type { Command } from 'commander';
import { defineCommand } from '../program/define-command';
import {
  controlOption,
  fixOption,
  idList,
  modeOption,
  paramOption,
  repeated,
  rulesOption,
} from '../program/options';
import type { Show } from '../program/result';
import type { PatchOptions } from './patch';

export function addPatchCommand(program: Command, show: Show): void {
  defineCommand(program, 'patch', 'apply rules and controls to a local module, with no server', [
    'forkless patch ./eks --out ./eks-patched --rules eks_node_group_set_desired_size',
    'forkless patch ./bucket --diff --framework soc2 --rule-file keep_logs.yaml --param keep_logs.days=90',
    'forkless patch ./bucket --out ./bucket-fixed --framework soc2 --mode warn --fix',
  ])
    .argument('<dir>', "the module's folder; nested modules come from FORKLESS_UPSTREAM")
    .option('--out <dir>', 'where to write the module and its manifest')
    .option('--diff', 'print the changes instead of writing')
    .addOption(rulesOption())
    .option('--rule-file <file>', 'a rule of your own, which is applied (repeatable)', repeated)
    .addOption(paramOption())
    .option('--framework <label>', "a framework's controls, such as soc2 (repeatable)", idList)
    .addOption(controlOption())
    .option('--control-file <file>', 'a control of your own, which is applied (repeatable)', repeated)
    .addOption(modeOption())
    .addOption(fixOption())
    .option(
      '--allow-host <host>',
      'fetch nested git and archive calls from this host, given as HOST or CREDENTIAL@HOST (repeatable)',
      repeated,
    )
    .option('--force', 'replace whatever --out holds')
    .action(async (dir: string, options: PatchOptions) =>
      show(await (await import('./patch')).patch(dir, options)),
    );
}
