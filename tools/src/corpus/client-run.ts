import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { describeModule } from '@forkless/engine';
import { providerMirror, workspace, type Client, type Workspace } from '@forkless/testing';
import type { BuiltSubject } from './patched-module';

/** One module directory of a subject. */
export interface Call {
  readonly subject: BuiltSubject;
  readonly dir: string;
}

export interface ClientSetup {
  readonly client: Client;
  readonly cliConfig: string;
}

interface Diagnostic {
  readonly severity: string;
  readonly summary: string;
  readonly detail: string;
  readonly range?: { readonly filename: string; readonly start: { readonly line: number } };
}

const folderOf = ({ title }: BuiltSubject): string => title.replace(/\W/g, '_');

/** Starting a provider costs more than validating a module, so one configuration calls many. */
function configuration(setup: ClientSetup, calls: readonly Call[], side: 'before' | 'after'): Workspace {
  const files: Record<string, string | Uint8Array> = { 'variables.tf': 'variable "unknown" {}\n' };
  for (const subject of new Set(calls.map((call) => call.subject))) {
    for (const [path, { content }] of subject[side]) files[`${folderOf(subject)}/${path}`] = content;
  }
  calls.forEach(({ subject, dir }, index) => {
    // The upstream's required inputs, on both sides: a patch that needs another one fails.
    const required = describeModule(subject.before, dir).inputs.filter((input) => input.required);
    const lines = [
      `source = "./${posix.join(folderOf(subject), dir)}"`,
      ...required.map(({ name }) => `${name} = var.unknown`),
    ];
    files[`call_${index}.tf`] = `module "call_${index}" {\n${lines.join('\n')}\n}\n`;
  });
  return workspace(setup.client, { files, cliConfig: setup.cliConfig });
}

/** The errors of `init` and `validate`; none when the code is valid. */
export async function validationErrors(
  setup: ClientSetup,
  calls: readonly Call[],
  side: 'before' | 'after',
): Promise<string[]> {
  const root = configuration(setup, calls, side);
  const init = await root.run('init');
  if (init.code !== 0) return [`init: ${init.stderr.replace(/\s+/g, ' ').trim()}`];
  const { stdout } = await root.run('validate', '-json');
  const errors = (JSON.parse(stdout) as { diagnostics: Diagnostic[] }).diagnostics
    .filter(({ severity }) => severity === 'error')
    .map(({ range, summary, detail }) => `${range?.filename}:${range?.start.line}: ${summary}. ${detail}`);
  return [...new Set(errors)];
}

/** For each call, the providers that the upstream's code needs and the test tools do not include. */
export async function missingProviders(setup: ClientSetup, calls: readonly Call[]): Promise<string[][]> {
  const root = configuration(setup, calls, 'before');
  await root.ok('get');
  const branches = (await root.ok('providers')).stdout.split(/ module\.call_(?=\d)/).slice(1);
  return calls.map((_call, index) => {
    const branch = branches.find((text) => parseInt(text) === index) ?? '';
    const needed = new Set(branch.match(/(?<=provider\[)registry[^\]]+/g));
    return [...needed].filter((address) => !existsSync(join(providerMirror, address)));
  });
}
