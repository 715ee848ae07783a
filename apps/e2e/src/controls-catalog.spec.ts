import { builtInControls, providerSchemas, readControlFiles } from '@forkless/catalog';
import { PlanJudge, readPlan } from '@forkless/engine/plans';
import { offlineAwsProvider, workspace, writeFiles } from '@forkless/testing';
import { caseModule } from './fixtures/controls/case-modules';
import { patched, plan, resourceAt } from './fixtures/controls/plans';

const PLAN_TIMEOUT = 600_000;
const controls = readControlFiles();

/** One configuration that calls a module of cases for each control. */
function configuration(verdict: 'pass' | 'fail') {
  const files: Record<string, string> = { 'main.tf': offlineAwsProvider };
  const unpatched: Record<string, string> = {};
  const cases: string[] = [];
  const checked: string[] = [];
  for (const control of controls) {
    const { id } = control;
    const { names, addresses, hcl } = caseModule(control, verdict);
    Object.assign(files, patched(id, { 'main.tf': hcl }, [builtInControls().get(id)!]));
    files['main.tf'] += `\nmodule "${id}" {\n  source = "./${id}"\n}\n`;
    unpatched[`${id}/main.tf`] = hcl;
    checked.push(...addresses.map((address) => `module.${id}.${address}`));
    cases.push(...names.map((name) => `${id} ${name}`));
  }
  return { files, unpatched, cases, checked };
}

const configurations = { pass: configuration('pass'), fail: configuration('fail') };
const terraform = workspace('terraform', { files: configurations.pass.files, runningProviders: ['aws'] });

// Both have the same modules, so one `init` serves them.
beforeAll(() => terraform.ok('init'), PLAN_TIMEOUT);

async function planCases(verdict: 'pass' | 'fail') {
  const { files, cases } = configurations[verdict];
  writeFiles(terraform.dir, files);
  expect((await terraform.run('fmt', '-check', '-diff', '-recursive')).stdout).toBe('');
  return { files, cases, ...(await plan(terraform, '-out=plan')) };
}

/** What `forkless check` says of each resource in the saved plan, under the control whose module it is in. */
async function judged(files: Record<string, string>) {
  const saved = readPlan(JSON.parse((await terraform.ok('show', '-json', 'plan')).stdout));
  const judge = new PlanJudge(saved, {
    schemas: providerSchemas(),
    readModule: (dir) => {
      const content = Buffer.from(files[dir ? `${dir}/main.tf` : 'main.tf']!);
      return { dir, files: new Map([['main.tf', { content, executable: false }]]) };
    },
  });
  const statusOf = (resource: (typeof saved.resources)[number]) =>
    judge.judge(resource, builtInControls().get(resource.moduleKey)!)?.status;
  return new Map(saved.resources.map((resource) => [resource.address, statusOf(resource)]));
}

describe('every built-in control, under a real plan, as a served check and in `forkless check`', () => {
  it(
    'lets its passing cases be planned',
    async () => {
      const { files, code, violations, otherErrors, created } = await planCases('pass');
      expect([...violations, ...otherErrors]).toEqual([]);
      expect(code).toBe(0);
      expect(new Set(created.map((address) => address.split('.')[1])).size).toBe(controls.length);

      const statuses = await judged(files);
      expect([...statuses].filter(([, status]) => status && status !== 'pass')).toEqual([]);
      expect(configurations.pass.checked.filter((address) => statuses.get(address) !== 'pass')).toEqual([]);
    },
    PLAN_TIMEOUT,
  );

  it(
    'stops each of its failing cases, all in one plan',
    async () => {
      const { files, cases, violations, otherErrors } = await planCases('fail');
      expect(otherErrors).toEqual([]);
      const stopped = new Set(
        violations.map(({ control, file, line }) => `${control} ${resourceAt(files[file]!, line)}`),
      );
      expect(cases.filter((name) => !stopped.has(name))).toEqual([]);

      // A plan lacks what its checks stopped.
      const { unpatched, checked } = configurations.fail;
      writeFiles(terraform.dir, unpatched);
      await terraform.ok('plan', '-out=plan', '-refresh=false', '-lock=false');
      const statuses = await judged({ ...files, ...unpatched });
      expect(checked.filter((address) => statuses.get(address) !== 'fail')).toEqual([]);
    },
    PLAN_TIMEOUT,
  );
});
