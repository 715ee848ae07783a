import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { type Forkless, gitUpstream, startForkless } from '@forkless/testing';
import { CLUSTER, clusterModule, patchedNodeGroup, SIZE_RULE } from './fixtures/cluster-module';
import { download, enforce } from './fixtures/download';
import { descendantsOf } from './fixtures/processes';

const MB = 2 ** 20;
const numbered = (count: number, make) => Array.from({ length: count }, (_, n) => make(n));
const files = (count: number, name: string, content) =>
  Object.fromEntries(numbered(count, (n) => [name.replace('N', n), content(n)]));
const bucket = (n) => `resource "aws_s3_bucket" "b${n}" {\n  bucket = "bucket-\${var.name}-${n}"\n}\n`;
const calling = (name) => ({ 'main.tf': `module "next" {\n  source = "acme/${name}/aws"\n}\n` });
const dense = files(7, 'N.tf', (n) => `locals {\n  a${n} = [${'1,'.repeat(MB / 2)}]\n}\n`);

const hostile = {
  'big-file': [{ 'main.tf': '', zeros: Buffer.alloc(17 * MB) }, '16 MB for one file'],
  bomb: [files(40, 'zeros-N', () => Buffer.alloc(MB)), '32 MB unpacked'],
  'much-hcl': [files(9, 'N.tf', () => '# comment\n'.repeat(MB / 10)), '8 MB of HCL'],
  dense: [dense, '192 MB of memory'],
  'dense-too': [dense, '192 MB of memory'],
  nested: [{ 'main.tf': `locals {\n  a = ${'['.repeat(100_000)}\n}\n` }, '256 levels'],
  'chain-0': [calling('chain-1'), '8 levels of nested modules'],
} as const;

const large = {
  assets: { 'main.tf': bucket(0), ...files(3, 'asset-N', () => randomBytes(10 * MB)) },
  code: files(500, 'modules/mN/main.tf', () => numbered(10, bucket).join('')),
};

let forkless: Forkless;
let token: string;

beforeAll(async () => {
  const modules = {
    ...Object.fromEntries(Object.entries(hostile).map(([name, [content]]) => [name, content])),
    ...Object.fromEntries(numbered(10, (n) => [`chain-${n}`, calling(`chain-${n + 1}`)])),
    ...large,
    cluster: clusterModule,
  };
  const upstream = gitUpstream(
    Object.fromEntries(
      Object.entries(modules).map(([name, content]) => [`acme/${name}/aws`, { '1.0.0': content }]),
    ),
  );
  forkless = await startForkless({ env: { FORKLESS_UPSTREAM: upstream.url } });
  ({ token } = await forkless.createOrg('acme'));
  await enforce(forkless.url, token, 'acme', [SIZE_RULE, 'lifecycle_prevent_destroy_data']);
});

it('names the limit of each package that is past one, when all are asked for at once', async () => {
  await Promise.all(
    Object.entries(hostile).map(([name, [, limit]]) =>
      expect(download(forkless.url, token, `acme/${name}/aws`)).rejects.toThrow(limit),
    ),
  );
});

it('then serves large packages within the limits, and an ordinary one', async () => {
  const [assets, code, cluster] = await Promise.all(
    ['acme/assets/aws', 'acme/code/aws', CLUSTER].map((module) => download(forkless.url, token, module)),
  );
  expect(Object.keys(assets.files)).toContain('asset-2');
  expect(code.files['modules/m499/main.tf'].match(/prevent_destroy = true/g)).toHaveLength(10);
  expect(cluster.files['modules/node-group/main.tf']).toBe(patchedNodeGroup);
  expect(forkless.server.log()).not.toContain('starting it again');
});

// Only Linux keeps a process's peak.
(process.platform === 'linux' ? it : it.skip).each(['api', 'worker'])(
  'never took 512 MB in the %s',
  (part) => {
    const { pid } = descendantsOf(forkless.server.pid).find(({ command }) =>
      command.includes(`apps/${part}/`),
    )!;
    const peak = Number(/VmHWM:\s+(\d+) kB/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))![1]) / 1024;
    expect(peak).toBeLessThan(512);
  },
);
