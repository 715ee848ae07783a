import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { devNull } from 'node:os';
import { join } from 'node:path';
import { tempDir } from '../files';

export type ModuleFiles = Record<
  string,
  string | Uint8Array | { content: string; executable: true } | { symlink: string }
>;
/** By `namespace/name/provider`, then by version. A version is tagged exactly as it is written. */
export type Modules = Record<string, Record<string, ModuleFiles>>;

export interface GitUpstream {
  /** For FORKLESS_UPSTREAM. */
  readonly url: string;
  /** Holds a bare repository at `namespace/name/provider`. */
  readonly dir: string;
  /** Adds a version, or moves its tag. */
  publish(module: string, version: string, files: ModuleFiles): void;
}

export const gitEnv = { PATH: process.env['PATH'], GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: '1' };

function modeAndContent(file: ModuleFiles[string]): [string, string | Uint8Array] {
  if (typeof file === 'string' || ArrayBuffer.isView(file)) return ['100644', file];
  return 'symlink' in file ? ['120000', file.symlink] : ['100755', file.content];
}

function importStream(version: string, files: ModuleFiles): Buffer {
  const parts: (string | Uint8Array)[] = [
    `commit refs/tags/${version}\ncommitter Test <test@example.com> 1700000000 +0000\ndata 0\n`,
  ];
  for (const [path, file] of Object.entries(files)) {
    const [mode, content] = modeAndContent(file);
    parts.push(`M ${mode} inline ${path}\ndata ${Buffer.byteLength(content)}\n`, content, '\n');
  }
  return Buffer.concat(parts.map((part) => Buffer.from(part)));
}

export function gitUpstream(modules: Modules = {}): GitUpstream {
  const dir = tempDir();
  const publish = (module: string, version: string, files: ModuleFiles): void => {
    const repository = join(dir, module);
    if (!existsSync(repository)) {
      execFileSync('git', ['init', '--quiet', '--bare', '--template=', repository], { env: gitEnv });
    }
    const input = importStream(version, files);
    execFileSync('git', ['--git-dir', repository, 'fast-import', '--quiet', '--force'], {
      env: gitEnv,
      input,
    });
  };
  for (const [module, versions] of Object.entries(modules)) {
    for (const [version, files] of Object.entries(versions)) publish(module, version, files);
  }
  return { url: `git+file://${dir}/{namespace}/{name}/{provider}`, dir, publish };
}
