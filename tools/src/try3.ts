import { builtInControls } from '@forkless/catalog';
import { buildPackage, localPolicy, upstreamModules } from '@forkless/pipeline';
import { openUpstream, readFolder } from '@forkless/upstream';
import { parseAddress } from '@forkless/contracts';
import { loadSettings } from '@forkless/settings';
import { mkdirSync, writeFileSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
const upstream = openUpstream(
  loadSettings({
    FORKLESS_DATA_DIR: '/tmp/controls/data',
    FORKLESS_UPSTREAM: 'git+file:///work/.mirror/{namespace}+terraform-{provider}-{name}/repo',
  }),
);
for (const [dir, policy] of [
  [
    'all',
    localPolicy({ controls: [...builtInControls().values()].filter((c) => !c.opt_in).map((c) => c.id) }),
  ],
  ['soc2', localPolicy({ frameworks: ['soc2'] })],
] as const)
  for (const [n, m, version] of [
    ['s3', 'terraform-aws-modules/s3-bucket/aws', '5.15.4'],
    ['rds', 'terraform-aws-modules/rds/aws', '7.2.0'],
    ['ec2', 'terraform-aws-modules/ec2-instance/aws', '6.4.0'],
    ['eks', 'terraform-aws-modules/eks/aws', '21.19.0'],
    ['cp', 'cloudposse/s3-bucket/aws', '4.14.0'],
  ]) {
    const module = parseAddress(m);
    const r = await buildPackage({
      source:
        n == 'rds'
          ? await readFolder('/tmp/controls/corpus/terraform-aws-modules_rds_aws')
          : await upstream.fetchPackage(module, version),
      module,
      version,
      policy,
      organization: null,
      host: null,
      controlsUrl: 'U',
      modules: upstreamModules(upstream),
    });
    console.log(
      dir,
      n,
      r.ok,
      r.report.warnings.map((w) => w.message.slice(0, 260)),
    );
    if (r.ok)
      for (const [p, f] of r.files) {
        const o = `/tmp/controls/real/${dir}/${n}/${p}`;
        mkdirSync(dirname(o), { recursive: true });
        writeFileSync(o, f.content);
      }
  }
