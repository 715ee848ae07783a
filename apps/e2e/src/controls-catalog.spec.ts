import { builtInControls, readControlFiles } from '@forkless/catalog';
import { offlineAwsProvider, workspace, writeFiles } from '@forkless/testing';
import { caseModule } from './fixtures/controls/case-modules';
import { patched, plan, resourceAt } from './fixtures/controls/plans';

const PLAN_TIMEOUT = 600_000;
const controls = readControlFiles();

/** One configuration that calls a module of cases for each control. */
function configuration(verdict: 'pass' | 'fail') {
  const files: Record<string, string> = { 'main.tf': offlineAwsProvider };
  const cases: string[] = [];
  for (const control of controls) {
    const { id } = control;
    const { names, hcl } = caseModule(control, verdict);
    Object.assign(files, patched(id, { 'main.tf': hcl }, [builtInControls().get(id)!]));
    files['main.tf'] += `\nmodule "${id}" {\n  source = "./${id}"\n}\n`;
    cases.push(...names.map((name) => `${id} ${name}`));
  }
  return { files, cases };
}

const configurations = { pass: configuration('pass'), fail: configuration('fail') };
const terraform = workspace('terraform', { files: configurations.pass.files, runningProviders: ['aws'] });

// Both have the same modules, so one `init` serves them.
beforeAll(() => terraform.ok('init'), PLAN_TIMEOUT);

async function planCases(verdict: 'pass' | 'fail') {
  const { files, cases } = configurations[verdict];
  writeFiles(terraform.dir, files);
  expect((await terraform.run('fmt', '-check', '-diff', '-recursive')).stdout).toBe('');
  return { files, cases, ...(await plan(terraform)) };
}

describe('every built-in control, under a real plan', () => {
  it(
    'lets its passing cases be planned',
    async () => {
      const { code, violations, otherErrors, created } = await planCases('pass');
      expect([...violations, ...otherErrors]).toEqual([]);
      expect(code).toBe(0);
      expect(new Set(created.map((address) => address.split('.')[1])).size).toBe(controls.length);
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
    },
    PLAN_TIMEOUT,
  );
});
