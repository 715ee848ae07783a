import type { Command } from 'commander';
import { defineCommand } from '../program/define-command';
import type { Show } from '../program/result';
import type { AdoptOptions } from './adopt';

export function addAdoptCommand(program: Command, show: Show): void {
  defineCommand(program, 'adopt', "point a configuration's public module sources at a Forkless host", [
    'forkless adopt . --host acme.example.com           # show the diff',
    'forkless adopt . --host acme.example.com --write',
  ])
    .argument('<dir>', 'the folder to search, with all below it')
    .option('--host <name>', "a host name, or a label such as soc2 (default: your login's organization)")
    .option('--ruleset <name>', 'a Ruleset for every rewritten call')
    .option('--write', 'rewrite the files after showing the diff; without it, a terminal asks')
    .action(async (dir: string, options: AdoptOptions) =>
      show(await (await import('./adopt')).adopt(dir, options)),
    );
}
