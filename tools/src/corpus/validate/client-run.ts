import { existsSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { type Client, tempDir, type Workspace, workspace, writeFiles } from '@forkless/testing';
import type { Call } from './calls';
import { CONFIGURATION, type ModuleTree } from './module-tree';

interface Diagnostic {
  readonly severity: string;
  readonly summary: string;
  readonly detail: string;
  readonly range?: { readonly filename: string; readonly start: { readonly line: number } };
}

const ROOT = 'variable "unknown" {}\n';
/** For the calls that pass it on under other names. */
const AWS_PROVIDER = 'provider "aws" {}\n';

/** Loading a provider's schema costs more than validating a module, so one configuration calls many. */
export class ClientRun {
  private readonly root: Workspace;

  constructor(
    client: Client,
    runningProviders: readonly string[],
    private readonly tree: ModuleTree,
  ) {
    this.root = workspace(client, { runningProviders });
    // Examples name their resources after the working directory, and a temporary one has capitals, which AWS refuses.
    const alias = join(tempDir(), 'example');
    symlinkSync(this.root.dir, alias);
    this.root.env['PWD'] = alias;
  }

  async initErrors(calls: readonly Call[]): Promise<string[]> {
    this.write(calls);
    const { code, stderr } = await this.root.run('init');
    return code === 0 ? [] : [`init: ${stderr.replace(/\s+/g, ' ').trim()}`];
  }

  /** The errors of `init` and `validate`; none when the code is valid. */
  async errors(calls: readonly Call[]): Promise<string[]> {
    const ofInit = await this.initErrors(calls);
    if (ofInit.length > 0) return ofInit;
    const { stdout } = await this.root.run('validate', '-json');
    const errors = (JSON.parse(stdout) as { diagnostics: Diagnostic[] }).diagnostics
      .filter(({ severity }) => severity === 'error')
      .map(({ range, summary, detail }) => `${range?.filename}:${range?.start.line}: ${summary}. ${detail}`);
    return [...new Set(errors)];
  }

  private write(calls: readonly Call[]): void {
    const { dir } = this.root;
    const folders = calls
      .flatMap((call) => this.tree.reach(call.dir))
      .map((path) => path.replace(/\/.*/, ''));
    for (const folder of new Set(folders)) {
      if (!existsSync(join(dir, folder)))
        writeFiles(join(dir, folder), Object.fromEntries(this.tree.filesBelow(folder)));
    }
    // An example is meant to be the root, so it may read its files from the working directory.
    const assets = calls
      .flatMap((call) => (call.kind === 'examples' ? this.tree.filesBelow(call.dir) : []))
      .filter(([path]) => !CONFIGURATION.test(path) && !/^\.terraform|\.tf(vars|test|state)/.test(path));
    writeFiles(dir, Object.fromEntries(assets));
    rmSync(join(dir, '.terraform.lock.hcl'), { force: true });
    const blocks = calls.map((call, index) => `module "call_${index}" {\n${call.arguments}\n}\n`);
    const passesProviders = blocks.some((block) => block.includes('providers = {'));
    writeFiles(dir, { 'main.tf': [ROOT, passesProviders ? AWS_PROVIDER : '', ...blocks].join('') });
  }
}
