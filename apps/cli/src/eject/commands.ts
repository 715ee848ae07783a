import type { Command } from 'commander';
import { defineCommand } from '../program/define-command';
import { repeated } from '../program/options';
import type { Show } from '../program/result';
import type { EjectOptions } from './eject';

export function addEjectCommand(program: Command, show: Show): void {
  defineCommand(
    program,
    'eject',
    'copy the installed modules into your repository, and point the calls at them',
    [
      'forkless eject                                  # show the diff',
      'forkless eject envs/prod --into vendor --write',
    ],
  )
    .argument('[dir]', 'where `init` was run', '.')
    .option('--into <folder>', 'where the modules go (default: vendor, in that folder)')
    .option('--ignore <glob>', 'an added file that a plan writes; it is not copied (repeatable)', repeated)
    .option('--write', 'write after showing the diff; without it, a terminal asks')
    .action(async (dir: string, options: EjectOptions) =>
      show(await (await import('./eject')).eject(dir, options)),
    );
}
