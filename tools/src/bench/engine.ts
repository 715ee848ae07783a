import { packArchive } from '@forkless/artifact';
import type { PackageFiles } from '@forkless/engine';
import { parseAddress, type ResolvedPolicy } from '@forkless/model';
import { buildPackage, localPolicy, upstreamModules } from '@forkless/pipeline';
import { workspace } from '@forkless/testing';
import { largestRuleSet } from '../corpus/largest-rule-set';
import { MODES, policyOf } from '../corpus/modes';
import { rememberingUpstream } from '../corpus/remembering-upstream';
import { ms, type Row, sideBySide, timed } from './measure';
import { benchParse } from './parse';
import type { Subject } from './subject';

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
    organization: null,
    host: null,
    controlsUrl: '',
    modules: upstreamModules(rememberingUpstream(subject.upstream)),
  };
  const patchAndPack = (input: PackageFiles, policy: ResolvedPolicy) => (): Promise<number> => {
    // Copies, so that nothing remembered about a file from an earlier round can help.
    const copies = new Map(
      [...input].map(([path, file]) => [path, { ...file, content: Buffer.from(file.content) }]),
    );
    return timed(async () => {
      const result = await buildPackage({ ...request, policy, source: { ...subject.source, files: copies } });
      if (!result.ok) throw result.refusal;
      packArchive(result.files);
    });
  };
  const ws = workspace('terraform', {
    files: Object.fromEntries([...files].map(([path, { content }]) => [path, content])),
  });

  const parse = await benchParse(files);
  const againstFmt = async (what: string, policy: ResolvedPolicy): Promise<Row> => {
    const format = () => timed(() => ws.run('fmt', '-check', '-recursive'));
    const [patch, fmt] = await sideBySide(21, patchAndPack(files, policy), format, 10);
    return {
      work: `Patching and packing under ${what}`,
      ours: ms(patch),
      against: '`terraform fmt -check -recursive`',
      theirs: ms(fmt),
      ratio: patch / fmt,
      goal: { atMost: 0.5 },
    };
  };
  const ofRules = localPolicy({ rules });
  const underRules = await againstFmt(`${rules.length} rules`, ofRules);
  const [large, small] = await sideBySide(
    11,
    patchAndPack(tenTimes(files), ofRules),
    patchAndPack(files, ofRules),
  );
  return [
    {
      work: 'Parsing (ratio of speeds)',
      ours: ms(parse.ours),
      against: '@cdktn/hcl2json',
      theirs: ms(parse.oracle),
      ratio: parse.oracle / parse.ours,
      goal: { atLeast: 8 },
    },
    underRules,
    {
      work: 'The same for ten times the module',
      ours: ms(large),
      against: 'the module once',
      theirs: ms(small),
      ratio: large / small,
      goal: { atMost: 12 },
    },
    await againstFmt('soc2 with fixes', policyOf('soc2', MODES['block+fix'])),
  ];
}
