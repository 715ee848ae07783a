import type { SchemaNode } from '@forkless/engine';
import { workspace } from '@forkless/testing';
import { providerSchemas } from '../provider-schemas/provider-schemas';
import { builtInRules, findBuiltInRule } from './built-in-rules';
import { applyRule } from './fixtures/apply-rule';
import { ruleExample } from './rule-example';
import { readRuleFiles } from './rule-files';

const rules = [...builtInRules()];
const isLiteral = (text: string) => !/[*{]/.test(text);

/** Whether Terraform can follow `a[0].b["k"]`. Written apart from the engine's own check, to be a second opinion. */
function canIgnore(type: string, path: string): boolean {
  let node: SchemaNode | undefined = {
    kind: 'block',
    nesting: 'single',
    children: providerSchemas().resource(type) ?? {},
  };
  for (const step of path.match(/\[[^\]]+\]|\w+/g)!) {
    if (step.startsWith('["')) return node?.kind === 'attribute' && node.type === 'map';
    if (node?.kind !== 'block' || node.nesting !== (step === '[0]' ? 'list' : 'single')) return false;
    node = step === '[0]' ? { ...node, nesting: 'single' } : node.children[step];
  }
  return node?.kind === 'block' || node?.writable === true;
}

describe.each(rules)('the rule %s', (id, rule) => {
  it('is documented, and found by its id and aliases', () => {
    for (const text of [rule.description, rule.caution]) expect(text).toMatch(/^\S.{20,}\.$/);
    for (const param of Object.values(rule.params)) expect(param.description).toMatch(/\.$/);
    for (const name of [id, ...(rule.aliases ?? [])]) expect(findBuiltInRule(name)).toBe(rule);
  });

  it('changes its example, and then finds nothing more to change', () => {
    const first = applyRule(id, rule.example!.hcl, rule.example!.params);
    expect(first).toMatchObject({ outcome: 'enforced', hcl: ruleExample(id)?.after });
    const second = applyRule(id, first.hcl, rule.example!.params);
    expect(second).toMatchObject({ hcl: first.hcl, changes: [] });
    expect(['already_satisfied', 'not_applicable']).toContain(second.outcome);
  });

  it("names only types and paths that the providers' schemas have", () => {
    const wrong = rule.edits.flatMap(({ match, list_add, list_remove }) => {
      const list = list_add ?? list_remove;
      const paths =
        list?.path === 'lifecycle.ignore_changes' ? list.values.map(String).filter(isLiteral) : [];
      const types = [match.resource ?? []].flat().filter(isLiteral);
      return types.flatMap((type) =>
        providerSchemas().resource(type)
          ? paths.filter((path) => !canIgnore(type, path)).map((path) => `${type}.${path}`)
          : [type],
      );
    });
    expect(wrong).toEqual([]);
  });
});

describe('the catalog', () => {
  it('is compiled from the YAML files as they are', () => {
    expect([...builtInRules().values()]).toEqual(readRuleFiles());
  });

  it('finds a rule by an alias in any letter case, and nothing by an unknown name', () => {
    expect(findBuiltInRule(' Pofix/No_Provisioners ')?.id).toBe('provisioner_remove_blocks');
    expect(findBuiltInRule('../rules/vpc_ignore_tags')).toBeUndefined();
  });

  it.each([
    ['aws_autoscaling_group', 'tags'],
    ['aws_eks_node_group', 'scaling_config.min_size'],
    ['aws_dynamodb_table', 'replica[0].region_name'],
    ['aws_s3_bucket', 'arn'],
  ])('would notice a rule that ignores %s.%s', (type, path) => {
    expect(canIgnore(type, path)).toBe(false);
  });

  it('turns every example into formatted code that Terraform validates', async () => {
    const modules = rules.map(([id, { example }]) => [
      `${id}/main.tf`,
      applyRule(id, example!.hcl, example!.params).hcl,
    ]);
    const calls = rules.map(([id]) => `module "${id}" {\n  source = "./${id}"\n}\n`);
    const terraform = workspace('terraform', {
      files: { ...Object.fromEntries(modules), 'main.tf': calls.join('\n') },
      runningProviders: ['aws', 'azurerm', 'google', 'kubernetes'],
    });
    await terraform.ok('fmt', '-check', '-diff', '-recursive');
    await terraform.ok('init');
    const { stdout } = await terraform.run('validate', '-json');
    expect(JSON.parse(stdout)).toMatchObject({ valid: true, diagnostics: [] });
  });
});
