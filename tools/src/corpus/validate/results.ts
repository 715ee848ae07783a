import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { installPath } from '@forkless/settings';
import { type Client, writeFiles } from '@forkless/testing';
import { type Call, withoutLabel } from './calls';
import type { ModuleTree } from './module-tree';

/** Covers the call and all code that it reaches, in whichever build. The other files of a tag never change. */
export function digestOf(call: Call, tree: ModuleTree): string {
  const hash = createHash('sha256').update(withoutLabel(call.arguments));
  for (const dir of tree.reach(call.dir).sort()) hash.update(withoutLabel(dir)).update(tree.code(dir));
  return hash.digest('hex');
}

/** What a client said of some code, kept on disk by the code's digest: an error, or '' for valid code. */
export class Results {
  private readonly dir: string;

  constructor(cacheDir: string, client: Client, providers: readonly string[]) {
    const tools = createHash('sha256')
      .update(readFileSync(installPath('.tools/installed')))
      .update(providers.join());
    this.dir = join(cacheDir, `${client}-${tools.digest('hex').slice(0, 12)}`);
  }

  get(digest: string): string | undefined {
    const path = join(this.dir, digest);
    return existsSync(path) ? readFileSync(path, 'utf8') : undefined;
  }

  set(digest: string, error: string): void {
    writeFiles(this.dir, { [digest]: error });
  }
}
