import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { clients, run, succeeded, tempDir, toolPath, writeFiles } from '@forkless/testing';
import { filesReadBy, planConfig } from './client-config';
import { ClientFiles } from './client-files';

const SERVER = 'https://registry.example.com';
const [TERRAFORMRC, TOFURC, SHARED] = ['.terraformrc', '.tofurc', '.terraform.d/a.tfrc'];
const [XDG_TOFURC, XDG_DROP_IN] = ['xdg/opentofu/tofurc', 'xdg/opentofu/a.tfrc'];
const ALL = [TERRAFORMRC, TOFURC, SHARED, XDG_TOFURC, XDG_DROP_IN];

function homeWith(files: string[], variables: Record<string, string> = { XDG_CONFIG_HOME: 'xdg' }) {
  const HOME = writeFiles(tempDir(), Object.fromEntries(files.map((file) => [file, ''])));
  const env = {
    HOME,
    ...Object.fromEntries(Object.entries(variables).map(([name, path]) => [name, join(HOME, path)])),
  };
  for (const name of ['XDG_CONFIG_HOME', 'TF_CLI_CONFIG_FILE', 'TERRAFORM_CONFIG'])
    Reflect.deleteProperty(process.env, name);
  Object.assign(process.env, env);
  return env;
}

it.each([
  [ALL, undefined],
  [[TERRAFORMRC, XDG_TOFURC, XDG_DROP_IN], undefined],
  [[SHARED, XDG_TOFURC, XDG_DROP_IN], undefined],
  [[XDG_TOFURC, XDG_DROP_IN], undefined],
  [['.config/opentofu/tofurc', '.config/opentofu/a.tfrc'], {}],
  [[...ALL, 'ci'], { TF_CLI_CONFIG_FILE: 'ci', TERRAFORM_CONFIG: TOFURC, XDG_CONFIG_HOME: 'xdg' }],
  [[...ALL, 'ci'], { TERRAFORM_CONFIG: 'ci' }],
])('knows which of %j the real clients read, with %j', async (files, variables) => {
  const env = { ...homeWith(files, variables), TF_LOG: 'debug', CHECKPOINT_DISABLE: '1' };
  for (const client of clients) {
    const { stderr } = succeeded(await run(toolPath(client), ['version'], { env, cwd: env.HOME }));
    expect(filesReadBy(client)).toEqual(stderr.match(/(?<=Loading CLI configuration from ).*/g) ?? []);
  }
});

const everyHome = Array.from({ length: 2 ** ALL.length }, (_, bits) =>
  ALL.filter((_, at) => (bits >> at) & 1),
);

it('reaches both clients in all homes but one, hides no file, and can be undone', () => {
  const withoutTerraform = everyHome.filter((present) => {
    const { HOME } = homeWith(present);
    const tree = () => readdirSync(HOME, { recursive: true }).sort();
    const [treeBefore, readBefore] = [tree(), clients.map(filesReadBy)];
    const plan = planConfig(() => false);
    const ours = Object.values(plan.files);
    const [login, logout] = [new ClientFiles(), new ClientFiles()];
    for (const file of ours) login.add(file, SERVER, ['# token'], 'last');
    const made = login.missing();
    login.write(made);

    for (const [at, client] of clients.entries()) {
      expect(filesReadBy(client).filter((file) => !made.includes(file))).toEqual(readBefore[at]);
      if (plan.files[client]) expect(filesReadBy(client)).toContain(plan.files[client]);
    }
    for (const file of ours) logout.remove(file, SERVER);
    logout.write(made);
    expect(tree()).toEqual(treeBefore);
    return !plan.files.terraform;
  });
  expect(withoutTerraform).toEqual([[XDG_TOFURC, XDG_DROP_IN]]);
});

it("moves an earlier login out of OpenTofu's folder, but not another server's", () => {
  const { HOME } = homeWith([XDG_TOFURC, 'xdg/opentofu/forkless.tfrc']);
  expect(planConfig(() => true).files.terraform).toBe(join(HOME, '.terraform.d/forkless.tfrc'));
  expect(planConfig(() => false).files).toEqual({ tofu: join(HOME, 'xdg/opentofu/forkless.tfrc') });
});

it('still sets up OpenTofu when .terraformrc is JSON', () => {
  writeFiles(homeWith([XDG_DROP_IN]).HOME, { [TERRAFORMRC]: '{}' });
  expect(planConfig(() => false)).toEqual({
    files: { tofu: expect.stringContaining('opentofu/forkless.tfrc') },
    obstacle: expect.stringContaining('.terraformrc is JSON'),
  });
});
