import { builtInControls } from '@forkless/catalog';
import { clients, offlineAwsProvider, workspace, writeFiles } from '@forkless/testing';
import { patched, plan, resourceAt } from './fixtures/controls/plans';
import { PARAMS } from './fixtures/controls/remedied';
import { scenarios } from './fixtures/controls/scenarios';

const PLAN_TIMEOUT = 300_000;

const calls = Object.entries(scenarios).flatMap(([scenario, { calls, files, controls, elsewhere = [] }]) =>
  calls.map((call, i) => ({
    ...call,
    name: `${scenario}_${i}`,
    files,
    elsewhere,
    controls: controls.map((id) => builtInControls().get(id)!),
  })),
);

/** Each call gets its own copy of the module, so that a violation's file says whose it is. */
function configuration(copies: typeof calls) {
  const blocks = copies.map(
    ({ name, inputs, dir = '' }) =>
      `module "${name}" {\nsource = "./${name}/${dir}"\n${inputs.replace('SELF', name)}\n}\n`,
  );
  const modules = copies.map(({ name, files, controls, elsewhere }) =>
    patched(name, files, controls, (id) => ({
      mode: name.startsWith('warn_') ? 'warn' : 'block',
      fix: name.startsWith('fix_'),
      params: { ...PARAMS, elsewhere: elsewhere.includes(id) },
    })),
  );
  return Object.assign({ 'main.tf': offlineAwsProvider + blocks.join('') }, ...modules);
}

const warned = calls.map((call) => ({ ...call, name: `warn_${call.name}` }));
const fixed = calls.filter(({ adds }) => adds).map((call) => ({ ...call, name: `fix_${call.name}` }));
const served = configuration([...calls, ...warned, ...fixed]);
const compliant = calls.filter(({ fails }) => fails.length === 0);
const upstream = compliant.map((call) => ({ ...call, name: `upstream_${call.name}`, controls: [] }));
const workspaces = {
  terraform: workspace('terraform', { runningProviders: ['aws'] }),
  tofu: workspace('tofu', { runningProviders: ['aws'] }),
};

describe.each(clients)('controls in modules as people write them, under %s', (client) => {
  let result: Awaited<ReturnType<typeof plan>>;

  beforeAll(async () => {
    writeFiles(workspaces[client].dir, served);
    await workspaces[client].ok('init');
    result = await plan(workspaces[client]);
  }, PLAN_TIMEOUT);

  it('causes no error of another kind, such as a cycle', () => {
    expect(result.otherErrors).toEqual([]);
  });

  it.each(calls)('$name fails $fails', ({ name, fails, on }) => {
    const found = result.violations.filter(({ file }) => file.startsWith(`${name}/`));
    expect(found.map(({ control }) => control).sort()).toEqual(fails.toSorted());
    const names = found.map(({ file, line }) => resourceAt(served[file], line)).sort();
    expect(names).toEqual(on ?? names);
  });

  it.each(fixed)('$name adds $adds', ({ name, adds, unfixed = [] }) => {
    const found = result.violations.filter(({ file }) => file.startsWith(`${name}/`));
    expect(found.map(({ control }) => control)).toEqual(unfixed);
    const added = result.created.filter(
      (address) => address.startsWith(`module.${name}.`) && address.includes('.forkless_'),
    );
    expect(added.map((address) => address.replace(/^.*\.forkless_|\[0\]$/g, '')).sort()).toEqual(adds);
  });

  it.each(warned)('$name is warned of $fails, and not stopped', ({ name, fails }) => {
    const isOwn = ({ file }) => file.startsWith(`${name}/`);
    const named = result.warnings
      .filter(isOwn)
      .flatMap(({ detail }) => /^Control '(\w+)': /.exec(detail)?.[1] ?? []);
    expect(new Set(named)).toEqual(new Set(fails));
    expect(result.violations.filter(isOwn)).toEqual([]);
  });

  it('has no other warning, but for inputs that are unknown until apply', () => {
    const others = result.warnings.filter(
      ({ detail, file }) => file.startsWith('warn_') && !/^Control| is deprecated/.test(detail),
    );
    expect(new Set(others.map(({ file }) => file.replace(/_\d+\/.*/, '')))).toEqual(
      new Set(['warn_unknown_until_apply']),
    );
  });

  it('shows no sensitive or ephemeral value', () => {
    expect(result.stdout).toContain('rds_db_instance_no_default_admin_name');
    expect(result.stdout).not.toContain('hush-hush');
  });
});

it('writes no line over 120 columns', () => {
  const own = new Set(calls.flatMap(({ files }) => Object.values(files).flatMap((text) => text.split('\n'))));
  const lines = Object.entries<string>(served).flatMap(([path, text]) =>
    /\/.*\.tf$/.test(path) ? text.split('\n') : [],
  );
  expect(lines.filter((line) => line.length > 120 && !own.has(line))).toEqual([]);
});

it(
  'plans for a compliant call exactly what the upstream plans',
  async () => {
    const { terraform } = workspaces;
    writeFiles(terraform.dir, configuration([...compliant, ...upstream]));
    await terraform.ok('get');
    await terraform.ok('plan', '-refresh=false', '-out=plan');
    const changes: { address: string; change: unknown }[] = JSON.parse(
      (await terraform.ok('show', '-json', 'plan')).stdout,
    ).resource_changes;
    const planned = (isUpstream: boolean) =>
      Object.fromEntries(
        changes
          .filter(({ address }) => address.startsWith('module.upstream_') === isUpstream)
          .map(({ address, change }) => [address.replace('upstream_', ''), change]),
      );
    expect(Object.keys(planned(true)).length).toBeGreaterThan(compliant.length);
    expect(planned(false)).toEqual(planned(true));
  },
  PLAN_TIMEOUT,
);
