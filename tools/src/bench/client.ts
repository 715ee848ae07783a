import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { run, succeeded, tempDir, workspace, writeFiles } from '@forkless/testing';
import { fetchArchive, type Instance } from './instance';
import { ms, type Row, sideBySide, timed } from './measure';
import type { Subject } from './subject';
import { startStaticServer } from './yardsticks';

/** Times `terraform get` into an empty folder. */
function getter({ forkless, token }: Instance): (source: string, version?: string) => Promise<number> {
  const ws = workspace('terraform', {
    cliConfig: forkless.cliConfig('registry', token),
    netrc: forkless.netrc(token),
    // Go's default, as a user has it. The tests raise it.
    env: { GOGC: '100' },
  });
  return (source, version) => {
    rmSync(join(ws.dir, '.terraform'), { recursive: true, force: true });
    const pin = version ? `version = "${version}"` : '';
    writeFiles(ws.dir, { 'main.tf': `module "it" {\n  source = "${source}"\n  ${pin}\n}\n` });
    return timed(() => ws.ok('get'));
  };
}

async function forkOf(archive: string): Promise<string> {
  const dir = tempDir();
  const commit = 'git -c user.name=fork -c user.email=fork@example.com commit -qm fork';
  const script = `tar -xzf "$0" && git init -q && git add -Af && ${commit} && git tag v1 && git gc -q`;
  succeeded(await run('sh', ['-c', script, archive], { cwd: dir }));
  return `git::file://${dir}?ref=v1&depth=1`;
}

export async function benchClient(subject: Subject, instance: Instance): Promise<Row[]> {
  const get = getter(instance);
  const archive = join(
    writeFiles(tempDir(), { 'module.tar.gz': await fetchArchive(instance, instance.downloadUrl) }),
    'module.tar.gz',
  );
  const staticUrl = `${await startStaticServer(archive)}/module.tar.gz`;
  const fork = await forkOf(archive);

  const registrySource = `registry.forkless.localhost/${subject.module}`;
  const [stored, plain] = await sideBySide(
    40,
    () => get(registrySource, subject.version),
    () => get(staticUrl),
  );
  const [first, cloned] = await sideBySide(
    40,
    () => get(instance.newSource()),
    () => get(fork),
  );
  return [
    {
      work: '`terraform get` of a stored build',
      ours: ms(stored),
      against: 'a static file server',
      theirs: ms(plain),
      ratio: stored / plain,
      goal: { atMost: 1.1 },
    },
    {
      work: 'First `terraform get` under new rules',
      ours: ms(first),
      against: 'a fork in local git, depth 1',
      theirs: ms(cloned),
      ratio: first / cloned,
      goal: { atMost: 1 },
    },
  ];
}
