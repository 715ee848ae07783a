import { manifestSchema } from '@forkless/model';
import { build, call, protect, resource } from '../fixtures/build';
import { localPolicy } from '../local-policy';

// root 1.0.0 calls db 7.0.0, which calls key 2.0.0.
const root = { 'main.tf': resource + call('db', 'acme/db/aws') };
const nested = {
  'acme/db/aws': { '7.0.0': { 'main.tf': resource + call('key', 'acme/key/aws') } },
  'acme/key/aws': { '2.0.0': { 'main.tf': resource } },
};

test.each([
  [['acme/root/aws'], '~> 1.0', 'root db key'],
  [['acme/root/aws'], '>= 7', ''],
  [['acme/db/aws'], '>= 7', 'db key'],
  [['acme/db/aws'], '< 7', ''],
  [['acme/*'], '>= 7', 'db'],
  [null, '>= 7', 'db'],
  [null, '< 7', 'root key'],
])('a rule for %j in the versions %s patches: %s', async (modules, versions, expected) => {
  const { served, manifest } = await build(root, {
    nested,
    policy: localPolicy({ rules: [protect({ modules, versions })] }),
  });
  const fileOf = (name) => (name === 'root' ? 'main.tf' : `forkless_modules/acme/${name}/aws/main.tf`);
  const patched = ['root', 'db', 'key'].filter((name) => served[fileOf(name)].includes('prevent_destroy'));
  expect(patched.join(' ')).toBe(expected);
  expect(manifestSchema.parse(manifest).operational_rules).toMatchObject([
    { versions, outcome: expected ? 'enforced' : 'not_applicable' },
  ]);
});
