import { type Command, Option } from 'commander';
import { defineCommand } from '../program/define-command';
import { registryOption, repeated } from '../program/options';
import type { Show } from '../program/result';
import type { AdoptOptions } from './adopt';

export function addAdoptCommand(program: Command, show: Show): void {
  defineCommand(program, 'adopt', "point a configuration's module sources at a Forkless host, or back", [
    'forkless adopt . --host acme.example.com           # show the diff',
    'forkless adopt . --host acme.example.com --write',
    'forkless adopt . --from acme.example.com --host soc2.example.com',
    'forkless adopt . --undo',
  ])
    .argument('<dir>', 'the folder to search, with all below it')
    .option('--host <name>', "a host name, or a label such as soc2 (default: your login's organization)")
    .option('--ruleset <name>', 'a Ruleset for every rewritten call, and for those on --host that have none')
    .option(
      '--from <name>',
      'take the sources on this Forkless host, not the public ones (repeatable)',
      repeated,
    )
    .addOption(
      new Option('--undo', 'go back to the public sources, and say what each call loses').conflicts(
        'ruleset',
      ),
    )
    .addOption(registryOption('the server that checks git sources (default: that of your login for --host)'))
    .option('--provider <name>', "the provider in a git source's new address, where its upstream names none")
    .option('--url-form', 'give git sources the URL form, with ?version= and no version argument')
    .option('--write', 'rewrite the files after showing the diff; without it, a terminal asks')
    .action(async (dir: string, options: AdoptOptions) =>
      show(await (await import('./adopt')).adopt(dir, options)),
    );
}
