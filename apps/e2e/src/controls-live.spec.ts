import { readControlFiles, type ControlFile } from '@forkless/catalog';
import { checkedPaths } from '@forkless/engine';
import { offlineAwsProvider, workspace, writeFiles } from '@forkless/testing';
import { advisedChanges } from './fixtures/controls/advised-changes';
import { appliedState, awsSchemas, describedTables } from './fixtures/controls/applied-state';
import { caseModule } from './fixtures/controls/case-modules';
import { remedied } from './fixtures/controls/remedied';
import { plannedChanges, type ResourceChange } from './fixtures/controls/saved-plan';

const controls = readControlFiles();
const remedies = controls.filter(({ remedy }) => remedy).map((control) => {
  const failing = caseModule(control, 'fail').hcl;
  const checks = control.checks.map((check) => ({ ...check, pass: [...check.pass, ...(check.unfixed ?? [])] }));
  const untouched = caseModule({ ...control, checks }, 'pass').hcl;
  return { id: control.id, failing, fixed: remedied(control, failing, 'block'), untouched, kept: remedied(control, untouched, 'warn') };
});

/** Each module's code in the first plan, and in the second, which starts from the first one's result. */
const modules = [
  ...controls.map((control) => ({ name: `advised_${control.id}`, ...advisedChanges(control) })),
  ...remedies.flatMap(({ id, failing, fixed, untouched, kept }) => [
    { name: `live_${id}`, before: failing, after: fixed.hcl },
    { name: `new_${id}`, before: fixed.hcl, after: failing },
    { name: `kept_${id}`, before: untouched, after: kept.hcl },
  ]),
];

let first: ResourceChange[];
let second: ResourceChange[];

// The fixed code blocks, so these plans fail unless each remedy satisfies its control, for new resources and live ones.
beforeAll(async () => {
  const code = (side: 'before' | 'after') => Object.fromEntries(modules.map((module) => [`${module.name}/main.tf`, module[side]]));
  const calls = modules.map(({ name }) => `module "${name}" {\n  source = "./${name}"\n}\n`);
  const files = { ...code('before'), 'main.tf': offlineAwsProvider + calls.join('') };
  const terraform = workspace('terraform', { files, env: await describedTables(), runningProviders: ['aws'] });
  await terraform.ok('init');
  first = await plannedChanges(terraform);
  // What must be kept is planned anew, since `ignore_changes` would hide a change to a live resource.
  const applied = first.filter(({ address }) => !address.startsWith('module.kept_'));
  writeFiles(terraform.dir, { ...code('after'), 'terraform.tfstate': appliedState(applied, await awsSchemas(terraform)) });
  second = await plannedChanges(terraform);
}, 600_000);

const inModule = (plan: ResourceChange[], name: string) => plan.filter(({ module_address }) => module_address === `module.${name}`);
const deleted = (changes: ResourceChange[]) => changes.filter(({ change }) => change.actions.includes('delete'));
const values = (changes: ResourceChange[]) => Object.fromEntries(changes.map(({ type, name, change }) => [`${type}.${name}`, change.after]));

describe.each(remedies)('the remedy of $id', ({ id, fixed }) => {
  it('changes new resources, and neither replaces nor deletes a live one', () => {
    expect(values(inModule(first, `new_${id}`))).not.toEqual(values(inModule(first, `live_${id}`)));
    expect(deleted(inModule(second, `live_${id}`)).map(({ address, change }) => [address, change.replace_paths])).toEqual([]);
  });

  it('leaves alone what passes, and what it cannot safely fix', () => {
    expect(values(inModule(second, `kept_${id}`))).toEqual(values(inModule(first, `kept_${id}`)));
  });

  it('announces all that switching it off destroys', () => {
    const destroyed = deleted(inModule(second, `new_${id}`)).map(({ type, name, change }) => `${change.actions.includes('create') ? 'replaces' : 'deletes'} ${type}.${name}`);
    const announced = fixed.fixes.map(({ undo, address }) => `${undo} ${address}`);
    expect(destroyed.filter((effect) => !announced.includes(effect))).toEqual([]);
  });
});

/** Whether one path is the other, or lies under it. */
const overlap = (a: string, b: string) => `${a}.`.startsWith(`${b}.`) || `${b}.`.startsWith(`${a}.`);

/** The paths for which following the control's advice replaces a live resource. */
function replacingPaths(control: ControlFile): string[] {
  const checked = checkedPaths(control).map(({ resource, path }) => [resource, ...path].join('.'));
  return inModule(second, `advised_${control.id}`)
    .flatMap(({ type, change }) => (change.replace_paths ?? []).map((path) => [type, ...path.filter((step) => typeof step === 'string')].join('.')))
    .filter((path) => checked.some((other) => overlap(path, other)));
}

it("each control's `replaces` lists the paths that replace a live resource, and no others", () => {
  const faults = controls.flatMap((control) => {
    const listed = Object.entries(control.replaces ?? {}).flatMap(([type, paths]) => paths.map((path) => `${type}.${path}`));
    const planned = [...new Set(replacingPaths(control))];
    const missingFrom = (paths: string[]) => (path: string) => !paths.some((other) => overlap(path, other));
    return [
      ...planned.filter(missingFrom(listed)).map((path) => `${control.id} must list ${path}`),
      ...listed.filter(missingFrom(planned)).map((path) => `${control.id} has no case in which ${path} replaces`),
    ];
  });
  expect(faults).toEqual([]);
});
