import { type Command, Option } from 'commander';
import { defineCommand } from '../program/define-command';
import { registryOption, repeated } from '../program/options';
import type { Show } from '../program/result';
import type { ReportOptions } from '../report/report';
import type { VerifyOptions } from './verify';

const withChecks = (command: Command): Command =>
  command
    .argument('[dir]', 'where `init` was run', '.')
    .option('--key <file>', "the registry's jwks.json or a PEM public key (repeatable)", repeated)
    .option('--org <slug>', 'the organization that the modules must be built for')
    .option('--ignore <glob>', 'an added file that a plan writes; never a .tf file (repeatable)', repeated)
    .option('--allow <glob>', 'a source that need not be from Forkless (repeatable)', repeated)
    .option('--require-blocking', 'count a control that only warns as a finding');

export function addEvidenceCommands(program: Command, show: Show): void {
  withChecks(
    defineCommand(
      program,
      'verify',
      "check that the installed modules are signed, unedited and built under today's policy",
      [
        'FORKLESS_TOKEN=... forkless verify --registry https://registry.example.com',
        'forkless verify envs/prod --key jwks.json --org acme --format sarif   # offline',
      ],
    ),
  )
    .addOption(registryOption())
    .addOption(
      new Option('--format <format>', 'what to print').choices(['text', 'json', 'sarif']).default('text'),
    )
    .action(async (dir: string, options: VerifyOptions) =>
      show(await (await import('./verify')).verify(dir, options)),
    );

  withChecks(
    defineCommand(program, 'report', "write the evidence on the installed modules' code, for an auditor", [
      'forkless report > evidence.md',
      'forkless report envs/prod --registry https://registry.example.com --out evidence.html',
    ]),
  )
    .addOption(registryOption("the server, to check signatures and today's policy too"))
    .addOption(
      new Option('--format <format>', "what to write (default: by --out's extension, or markdown)").choices([
        'markdown',
        'html',
        'json',
      ]),
    )
    .option('--out <file>', 'write to this file instead of standard output')
    .action(async (dir: string, options: ReportOptions) =>
      show(await (await import('../report/report')).report(dir, options)),
    );
}
