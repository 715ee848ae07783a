import type { Command } from 'commander';
import type { ServerOptions } from '../api/connection';
import { defineCommand } from '../program/define-command';
import { registryOption } from '../program/options';
import type { Show } from '../program/result';
import type { NoticeOptions } from './notices';
import type { PublishOptions } from './publish';

const RELEASE = 'NAMESPACE/NAME/PROVIDER@VERSION';

export function addPublishCommands(program: Command, show: Show): void {
  defineCommand(program, 'publish', "store a version of your organization's own module, for good", [
    'forkless publish ./network --as acme/network/aws --version 1.2.3 --dry-run',
    'FORKLESS_TOKEN=... forkless publish . --as acme/network/aws --version "$TAG" --registry https://registry.example.com',
  ])
    .argument('<dir>', "the module's folder")
    .requiredOption('--as <address>', 'NAMESPACE/NAME/PROVIDER')
    .requiredOption('--version <version>', 'such as 1.2.3')
    .option('--dry-run', 'have the server judge it, list its files, and store nothing')
    .option('--shadow', "hide the upstream's module of this address from your organization (admins only)")
    .addOption(registryOption())
    .action(async (dir: string, options: PublishOptions) =>
      show(await (await import('./publish')).publish(dir, options)),
    );

  defineCommand(program, 'versions', "list a module's versions and how each stands, or who uses one", [
    'forkless versions acme/network/aws',
    'forkless versions acme/network/aws@1.2.3',
  ])
    .argument('<module>', 'NAMESPACE/NAME/PROVIDER, with @VERSION for who uses that one')
    .addOption(registryOption())
    .action(async (target: string, options: ServerOptions) =>
      show(await (await import('./versions')).versions(target, options)),
    );

  for (const [name, status, description, reason] of [
    [
      'deprecate',
      'deprecated',
      'go on serving a version, and have verify warn of it',
      'Move to 2.x by June.',
    ],
    [
      'withdraw',
      'withdrawn',
      'stop serving a version, and have verify fail on it',
      'It opens port 22 to everyone.',
    ],
  ] as const) {
    defineCommand(program, name, description, [
      `forkless ${name} acme/network/aws@1.2.3 --reason "${reason}"`,
    ])
      .argument('<release>', RELEASE)
      .requiredOption('--reason <text>', 'what its users are told')
      .addOption(registryOption())
      .action(async (target: string, options: NoticeOptions) =>
        show(await (await import('./notices')).putNotice(target, status, options)),
      );
  }

  defineCommand(program, 'reinstate', 'undo deprecate or withdraw', [
    'forkless reinstate acme/network/aws@1.2.3',
  ])
    .argument('<release>', RELEASE)
    .addOption(registryOption())
    .action(async (target: string, options: ServerOptions) =>
      show(await (await import('./notices')).reinstate(target, options)),
    );
}
