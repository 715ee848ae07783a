import { isDeepStrictEqual } from 'node:util';
import { readControlFiles, type ControlFile } from '@forkless/catalog';
import { checkedPaths } from '@forkless/engine';
import { offlineAwsProvider, workspace, writeFiles } from '@forkless/testing';
import { advisedChanges } from './fixtures/controls/advised-changes';
import { appliedState, awsSchemas, describedTables } from './fixtures/controls/applied-state';
import { caseModule } from './fixtures/controls/case-modules';
import { remedied } from './fixtures/controls/remedied';
import { plannedChanges, type ResourceChange } from './fixtures/controls/saved-plan';

const controls = readControlFiles();
// To keep the plans small, new resources are written in literals, and the others through variables and `dynamic` blocks.
const remedies = controls
  .filter(({ remedy }) => remedy)
  .map((control) => {
    const checks = control.checks.map((check) => ({
      ...check,
      pass: [...check.pass, ...(check.unfixed ?? [])],
    }));
    const literal = caseModule(control, 'fail', 0);
    return {
      id: control.id,
      cases: literal.names.length,
      created: remedied(control, literal.hcl, 'block'),
      live: remedied(control, caseModule(control, 'fail', -1).hcl, 'block'),
      kept: remedied(control, caseModule({ ...control, checks }, 'pass', -1).hcl, 'warn'),
    };
  });

/** Each module's code in the first plan, and in the second, which starts from the first one's result. */
const modules = [
  ...controls.map((control) => ({ name: `advised_${control.id}`, ...advisedChanges(control) })),
  ...remedies.flatMap(({ id, created, live, kept }) => [
    { name: `new_${id}`, before: created.fixed, after: created.plain },
    { name: `live_${id}`, before: live.plain, after: live.fixed },
    { name: `kept_${id}`, before: kept.plain, after: kept.fixed },
  ]),
];

let first: ResourceChange[];
let second: ResourceChange[];

// The fixed code blocks, so these plans fail unless each remedy satisfies its control, for new resources and live ones.
beforeAll(async () => {
  const code = (side: 'before' | 'after') =>
    Object.fromEntries(modules.map((module) => [`${module.name}/main.tf`, module[side]]));
  const calls = modules.map(({ name }) => `module "${name}" {\n  source = "./${name}"\n}\n`);
  const files = { ...code('before'), 'main.tf': offlineAwsProvider + calls.join('') };
  const terraform = workspace('terraform', {
    files,
    env: await describedTables(),
    runningProviders: ['aws'],
  });
  await terraform.ok('init');
  first = await plannedChanges(terraform);
  // What must be kept is planned anew, since `ignore_changes` would hide a change to a live resource.
  const applied = first.filter(({ address }) => !address.startsWith('module.kept_'));
  writeFiles(terraform.dir, {
    ...code('after'),
    'terraform.tfstate': appliedState(applied, await awsSchemas(terraform)),
  });
  second = await plannedChanges(terraform);
}, 600_000);

const inModule = (plan: ResourceChange[], name: string) =>
  plan.filter(({ module_address }) => module_address === `module.${name}`);
const deleted = (plan: ResourceChange[], module: string) =>
  inModule(plan, module).filter(({ change }) => change.actions.includes('delete'));
const values = (plan: ResourceChange[], module: string) =>
  Object.fromEntries(
    inModule(plan, module).map(({ type, name, change }) => [`${type}.${name}`, change.after]),
  );

const ofEachRemedy = <T>(pick: (id: string) => T) =>
  Object.fromEntries(remedies.map(({ id }) => [id, pick(id)]));

describe('every remedy', () => {
  it('changes what each of its failing cases creates', () => {
    const created = (module: string, i: number) =>
      inModule(first, module).flatMap(({ name, change }) =>
        name.match(/\d+/)?.[0] === `${i}` ? [change.after] : [],
      );
    const idle = remedies.flatMap(({ id, cases }) =>
      [...Array(cases).keys()]
        .filter((i) => isDeepStrictEqual(created(`new_${id}`, i), created(`live_${id}`, i)))
        .map((i) => `${id} ${i}`),
    );
    // These leave `encrypted` unset, which only providers older than ours take for false.
    expect(idle).toEqual(['redshift_cluster_encryption_logging_enabled 2', 'redshift_cluster_kms_enabled 2']);
  });

  it('neither replaces nor deletes a live resource', () => {
    const lost = remedies.flatMap(({ id }) => deleted(second, `live_${id}`));
    expect(lost.map(({ address, change }) => `${address} ${change.replace_paths}`)).toEqual([]);
  });

  it('leaves alone what passes, and what it cannot safely fix', () => {
    expect(ofEachRemedy((id) => values(second, `kept_${id}`))).toEqual(
      ofEachRemedy((id) => values(first, `kept_${id}`)),
    );
  });

  it('announces all that switching it off destroys', () => {
    const unannounced = remedies.flatMap(({ id, created }) =>
      deleted(second, `new_${id}`).filter(({ type, name, change }) => {
        const effect = change.actions.includes('create') ? 'replaces' : 'deletes';
        return !created.fixes.some(({ address, undo }) => address === `${type}.${name}` && undo === effect);
      }),
    );
    expect(unannounced.map(({ address }) => address)).toEqual([]);
  });
});

/** Whether one path is the other, or lies under it. */
const overlap = (a: string, b: string) => `${a}.`.startsWith(`${b}.`) || `${b}.`.startsWith(`${a}.`);

/** The paths for which following the control's advice replaces a live resource. */
function replacingPaths(control: ControlFile): string[] {
  const checked = checkedPaths(control).map(({ resource, path }) => [resource, ...path].join('.'));
  return inModule(second, `advised_${control.id}`)
    .flatMap(({ type, change }) =>
      (change.replace_paths ?? []).map((path) =>
        [type, ...path.filter((step) => typeof step === 'string')].join('.'),
      ),
    )
    .filter((path) => checked.some((other) => overlap(path, other)));
}

it("each control's `replaces` lists the paths that replace a live resource, and no others", () => {
  const faults = controls.flatMap((control) => {
    const listed = Object.entries(control.replaces ?? {}).flatMap(([type, paths]) =>
      paths.map((path) => `${type}.${path}`),
    );
    const planned = [...new Set(replacingPaths(control))];
    const missingFrom = (paths: string[]) => (path: string) => !paths.some((other) => overlap(path, other));
    return [
      ...planned.filter(missingFrom(listed)).map((path) => `${control.id} must list ${path}`),
      ...listed
        .filter(missingFrom(planned))
        .map((path) => `${control.id} has no case in which ${path} replaces`),
    ];
  });
  expect(faults).toEqual([]);
});
