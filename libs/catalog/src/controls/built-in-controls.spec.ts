import { controlResourceTypes, type ControlDefinition } from '@forkless/engine';
import { parse } from '@forkless/hcl';
import { builtInControls, builtInFrameworks, controlExample, readControlFiles, withoutCases } from '.';
import { twinGroups } from './twins';

const controls = [...builtInControls().values()];
const frameworks = [...builtInFrameworks().values()];

describe('the built-in controls', () => {
  it('are what their YAML files say (`npm run docs` compiles them)', () => {
    expect(controls).toEqual(readControlFiles().map(withoutCases));
    expect(controls.length).toBeGreaterThanOrEqual(120);
  });

  it('each belong to a framework', () => {
    const mapped = frameworks.flatMap((framework) =>
      Object.keys({ ...framework.controls, ...framework.optInControls }),
    );
    expect(controls.filter(({ id }) => !mapped.includes(id))).toEqual([]);
  });

  it('are worded to fit into a message', () => {
    const misfits = controls.filter(
      ({ problem, fix, title }) => /\.$/.test(problem) || /\.$/.test(title) || !/^[A-Z].*\.$/.test(fix),
    );
    expect(misfits).toEqual([]);
  });

  it('each have a failing and a passing example of their own resource', () => {
    for (const control of controls) {
      const { failing, passing } = controlExample(control.id)!;
      expect(failing).not.toBe(passing);
      for (const hcl of [failing, passing])
        expect(parse(hcl).body.blocks[0]?.labels[0]).toBe(controlResourceTypes(control)[0]);
    }
    expect(controlExample('no_such_control')).toBeUndefined();
  });
});

describe('the built-in remedies', () => {
  const ids = (matches: (control: ControlDefinition) => boolean) =>
    controls.filter(matches).map(({ id }) => id);

  it('cover at least 100 controls, and every other control says why it has none', () => {
    expect(ids(({ remedy }) => remedy !== undefined).length).toBeGreaterThanOrEqual(100);
    expect(ids(({ remedy, no_remedy }) => !remedy === !no_remedy)).toEqual([]);
  });

  it('never touch who can reach a resource', () => {
    const access =
      /ingress|egress|cidr|public|endpoint|vpc_config|http_tokens|aws_iam_(role|user|group|policy)/;
    expect(ids(({ remedy }) => access.test(JSON.stringify(remedy?.edits ?? [])))).toEqual([]);
  });

  it('describe each parameter', () => {
    expect(
      ids(({ remedy }) => Object.values(remedy?.params ?? {}).some(({ description }) => !description)),
    ).toEqual([]);
  });

  it('say what to do instead, wherever a change replaces a resource', () => {
    expect(ids(({ replaces, instead }) => !replaces !== !instead)).toEqual([]);
  });
});

describe('the built-in frameworks', () => {
  it('are 28, each with controls and a credited source', () => {
    expect(frameworks).toHaveLength(28);
    for (const { controls, source } of frameworks) {
      expect(Object.keys(controls).length).toBeGreaterThan(0);
      expect(source).toMatch(/steampipe-mod-aws-compliance|prowler.*model-labelled/);
    }
  });

  it('give the clauses of what they turn on, and set apart what they cannot check', () => {
    const soc2 = builtInFrameworks().get('soc2')!;
    expect(soc2).toMatchObject({ id: 'soc_2', name: 'SOC 2' });
    expect(soc2.controls['s3_bucket_logging_enabled']).toContain('CC7.2');
    expect(soc2.unenforceable).toHaveProperty('guardduty_enabled');
  });

  it('never turn on an opt-in control', () => {
    expect(frameworks.filter(({ controls }) => 's3_bucket_mfa_delete_enabled' in controls)).toEqual([]);
    expect(builtInFrameworks().get('cis')?.optInControls).toHaveProperty('s3_bucket_mfa_delete_enabled');
  });
});

describe('twins', () => {
  const soc2 = builtInFrameworks().get('soc2')!;

  it('are controls that a host can turn on', () => {
    const ids = twinGroups().flatMap(({ between, also }) => [...between, ...also]);
    expect(ids.filter((id) => builtInControls().get(id)?.opt_in !== false)).toEqual([]);
  });

  it('bring Aurora and EKS under soc2, with the clauses of their originals', () => {
    const [aurora, rds] = [
      'rds_db_cluster_encryption_at_rest_enabled',
      'rds_db_instance_encryption_at_rest_enabled',
    ];
    expect(soc2.twins[aurora]).toEqual([rds]);
    expect(soc2.controls[aurora]).toEqual(soc2.controls[rds]);
    expect(soc2.joined).toContain(aurora);
    expect(soc2.joined).not.toContain(rds);
    expect(soc2.joined.filter((id) => id.startsWith('eks_'))).toHaveLength(3);
  });

  it('leave no framework with half a group', () => {
    for (const { controls, twins } of frameworks) {
      const begun = twinGroups().filter(({ between }) =>
        between.some((id) => id in controls && !(id in twins)),
      );
      const ids = begun.flatMap(({ between, also }) => [...between, ...also]);
      expect(ids.filter((id) => !(id in controls))).toEqual([]);
    }
  });

  it('and later controls join a host without adding to what it blocked at its release', () => {
    const blocking = frameworks.flatMap(({ controls, joined }) =>
      Object.keys(controls).filter((id) => !joined.includes(id)),
    );
    expect(blocking).toHaveLength(2099);
  });
});
