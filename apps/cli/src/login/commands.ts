import type { Command } from 'commander';
import { defineCommand } from '../program/define-command';
import type { Show } from '../program/result';
import type { LoginOptions } from './login';

export function addLoginCommands(program: Command, show: Show): void {
  defineCommand(program, 'login', 'sign in, and set up Terraform and OpenTofu for both source forms', [
    'forkless login https://registry.example.com',
    'echo "$FORKLESS_TOKEN" | forkless login https://registry.example.com --token -',
  ])
    .argument('<url>', "the server's address")
    .option('--token <token>', 'use this token instead of a browser; "-" reads it from standard input')
    .option('--mirror', 'send sources in the public registry to Forkless too')
    .option('--host-blocks', 'write `host` blocks even for an HTTPS server under its own domain')
    .option('--download-only', 'ask for a token that cannot read or change policy')
    .option('--no-browser', 'print the link without opening it')
    .action(async (url: string, options: LoginOptions) =>
      show(await (await import('./login')).login(url, options)),
    );

  defineCommand(program, 'logout', 'undo `forkless login`', ['forkless logout https://registry.example.com'])
    .argument('[url]', 'the server, when there is more than one login')
    .action(async (url?: string) => show(await (await import('./logout')).logout(url)));
}
