import { existsSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join, posix } from 'node:path';
import { parseAddress } from '@forkless/model';
import { installPath } from '@forkless/settings';
import {
  type Client,
  installCorpusProviders,
  providerMirror,
  tempDir,
  type Workspace,
  workspace,
  writeFiles,
} from '@forkless/testing';
import type { Upstream } from '@forkless/upstream';
import { ModuleTree } from '../validate/module-tree';
import { startExampleAccount } from './example-account';
import type { Example } from './examples';

/** The folder of an example's own package. Those that it calls lie beside it. */
const PACKAGE = 'package';

export interface PlannedExample {
  readonly name: string;
  /** Holds the rest, and goes when the example is planned again. */
  readonly folder: string;
  readonly planFile: string;
  readonly configDir: string;
}

/** Plans unpatched examples on moto, and keeps each plan with its configuration. */
export class Planner {
  private account: Promise<string> | undefined;
  private readonly workspaces = new Map<Client, Workspace>();

  constructor(
    private readonly upstream: Upstream,
    private readonly keepDir: string,
  ) {}

  /** Throws the client's error if it does not plan. */
  async plan(example: Example): Promise<PlannedExample> {
    const folder = join(this.keepDir, example.name);
    const planned = {
      name: example.name,
      folder,
      planFile: join(folder, 'plan.json'),
      configDir: join(folder, PACKAGE, example.dir),
    };
    const stampFile = join(folder, 'example.json');
    const stamp = JSON.stringify({
      ...example,
      configDir: posix.join(PACKAGE, example.dir),
      tools: readFileSync(installPath('.tools/installed'), 'utf8').split('\n'),
    });
    if (existsSync(stampFile) && readFileSync(stampFile, 'utf8') === stamp) return planned;

    console.log(`${example.client} plan: ${example.name}`);
    rmSync(folder, { recursive: true, force: true });
    await this.layOut(example, folder);
    writeFiles(folder, { 'plan.json': await this.planJson(example, planned), 'example.json': stamp });
    return planned;
  }

  private async layOut({ subject, version, dir }: Example, folder: string): Promise<void> {
    const address = parseAddress(subject);
    const tree = new ModuleTree(this.upstream);
    await tree.add(PACKAGE, address, (await this.upstream.fetchPackage(address, version)).files, [dir]);
    const root = posix.join(PACKAGE, dir);
    const [missing] = tree.missingModules(root);
    if (missing) throw new Error(`It calls ${missing}, which is outside the corpus.`);
    for (const name of new Set(tree.reach(root).map((path) => path.replace(/\/.*/, ''))))
      writeFiles(join(folder, name), Object.fromEntries(tree.filesBelow(name)));
    rmSync(join(folder, root, '.terraform.lock.hcl'), { force: true });
  }

  private async planJson(example: Example, { folder, configDir }: PlannedExample): Promise<string> {
    const root = await this.workspaceOf(example.client);
    const run = (...args: string[]) => root.ok(`-chdir=${configDir}`, ...args);
    writeFiles(root.dir, { 'given.tfvars.json': JSON.stringify(example.vars) });
    const varFiles = [example.var_file ?? [], join(root.dir, 'given.tfvars.json')].flat();
    const saved = join(folder, 'tfplan');
    await run('init', `-plugin-dir=${providerMirror}`, `-plugin-dir=${installPath('.tools/corpus/plugins')}`);
    await run('plan', `-out=${saved}`, ...varFiles.map((file) => `-var-file=${file}`));
    return (await run('show', '-json', saved)).stdout;
  }

  private async workspaceOf(client: Client): Promise<Workspace> {
    const known = this.workspaces.get(client);
    if (known) return known;
    installCorpusProviders();
    const moto = await (this.account ??= startExampleAccount());
    const root = workspace(client, {
      // The others read files from the working directory, so each plan starts its own.
      runningProviders: ['aws'],
      // moto is the proxy too, and forwards nothing. So a request for any other host ends there.
      env: { AWS_ENDPOINT_URL: moto, HTTP_PROXY: moto, HTTPS_PROXY: moto, AWS_REGION: 'us-east-1' },
    });
    Object.assign(root.env, { AWS_MAX_ATTEMPTS: '1', PWD: join(tempDir(), 'example') });
    // Examples name their resources after the working directory, and a temporary one has capitals, which AWS refuses.
    symlinkSync(root.dir, String(root.env['PWD']));
    writeFiles(root.home, {
      '.aws/credentials': '[default]\naws_access_key_id = test\naws_secret_access_key = test\n',
    });
    this.workspaces.set(client, root);
    return root;
  }
}
