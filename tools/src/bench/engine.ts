import { packArchive } from '@forkless/artifact';
import type { PackageFiles } from '@forkless/engine';
import { moduleId, parseAddress } from '@forkless/model';
import { buildPackage, localPolicy, type NestedModules, upstreamModules } from '@forkless/pipeline';
import { workspace } from '@forkless/testing';
import type { SourcePackage } from '@forkless/upstream';
import { largestRuleSet } from '../corpus/largest-rule-set';
import { ms, type Row, sideBySide, timed } from './measure';
import { benchParse } from './parse';
import type { Subject } from './subject';

function fetchedOnce(modules: NestedModules): NestedModules {
  const packages = new Map<string, Promise<SourcePackage>>();
  return {
    ...modules,
    fetch(source, version) {
      const key = `${moduleId(source.address)} ${version}`;
      const fetched = packages.get(key) ?? modules.fetch(source, version);
      packages.set(key, fetched);
      return fetched;
    },
  };
}

function tenTimes(files: PackageFiles): PackageFiles {
  const prefixes = ['', ...Array.from({ length: 9 }, (_, copy) => `modules/copy-${copy}/`)];
  return new Map(
    prefixes.flatMap((prefix) => [...files].map(([path, file]) => [prefix + path, file] as const)),
  );
}

export async function benchEngine(subject: Subject): Promise<Row[]> {
  const { files } = subject.source;
  const rules = largestRuleSet();
  const request = {
    module: parseAddress(subject.module),
    version: subject.version,
    policy: localPolicy({ rules }),
    organization: null,
    host: null,
    controlsUrl: '',
    modules: fetchedOnce(upstreamModules(subject.upstream)),
  };
  const patchAndPack = (input: PackageFiles) => (): Promise<number> => {
    // Copies, so that nothing remembered about a file from an earlier round can help.
    const copies = new Map(
      [...input].map(([path, file]) => [path, { ...file, content: Buffer.from(file.content) }]),
    );
    return timed(async () => {
      const result = await buildPackage({ ...request, source: { ...subject.source, files: copies } });
      if (!result.ok) throw result.refusal;
      packArchive(result.files);
    });
  };
  const ws = workspace('terraform', {
    files: Object.fromEntries([...files].map(([path, { content }]) => [path, content])),
  });

  const parse = await benchParse(files);
  const [patch, fmt] = await sideBySide(
    21,
    patchAndPack(files),
    () => timed(() => ws.run('fmt', '-check', '-recursive')),
    10,
  );
  const [large, small] = await sideBySide(11, patchAndPack(tenTimes(files)), patchAndPack(files));
  return [
    {
      work: 'Parsing (ratio of speeds)',
      ours: ms(parse.ours),
      against: '@cdktn/hcl2json',
      theirs: ms(parse.oracle),
      ratio: parse.oracle / parse.ours,
      goal: { atLeast: 8 },
    },
    {
      work: `Patching and packing under ${rules.length} rules`,
      ours: ms(patch),
      against: '`terraform fmt -check -recursive`',
      theirs: ms(fmt),
      ratio: patch / fmt,
      goal: { atMost: 0.5 },
    },
    {
      work: 'The same for ten times the module',
      ours: ms(large),
      against: 'the module once',
      theirs: ms(small),
      ratio: large / small,
      goal: { atMost: 12 },
    },
  ];
}
