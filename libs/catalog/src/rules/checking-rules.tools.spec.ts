import { offlineAwsProvider, workspace } from '@forkless/testing';
import { applyRule } from './fixtures/apply-rule';

const template = (argument: string) =>
  `resource "aws_launch_template" "this" {\n  ${argument} = var.value\n}\nvariable "value" {}\n`;
const nodeGroup = `variable "value" { type = list(string) }
resource "aws_eks_node_group" "this" {
  cluster_name   = "main"
  node_role_arn  = "arn:aws:iam::123456789012:role/nodes"
  subnet_ids     = ["subnet-0a1b2c3d"]
  instance_types = var.value
  scaling_config {
    min_size     = 1
    max_size     = 1
    desired_size = 1
  }
}
`;
const region = 'variable "region" { type = string }\n';

const modules = {
  deny: ['instance_restrict_types', template('instance_type'), {}],
  allow: ['instance_restrict_types', template('instance_type'), { allow: ['t3.*', 'p3.2xlarge'] }],
  deny_list: ['instance_restrict_types', nodeGroup, {}],
  allow_list: ['instance_restrict_types', nodeGroup, { allow: ['t3.*'] }],
  tags: ['tags_require_keys', template('tags'), { keys: ['Owner', 'Cost "Center"'] }],
  region: ['variable_allowed_regions', region, { regions: ['eu-west-1'] }],
} as const;

const cases: [keyof typeof modules, unknown, 'passes' | 'fails'][] = [
  ['deny', 't3.micro', 'passes'],
  ['deny', null, 'passes'],
  ['deny', 'p3dn.24xlarge', 'passes'],
  ['deny', 'p3.2xlarge', 'fails'],
  ['deny', 'u-6tb1.metal', 'fails'],
  ['allow', 'p3.2xlarge', 'passes'],
  ['allow', 't3a.micro', 'fails'],
  ['deny_list', null, 'passes'],
  ['deny_list', ['t3.micro', 'x2gd.large'], 'fails'],
  ['allow_list', ['t3.micro', 't3.large'], 'passes'],
  ['allow_list', ['t3.micro', 'm7g.large'], 'fails'],
  ['tags', { Owner: 'a', 'Cost "Center"': 'b', Name: 'c' }, 'passes'],
  ['tags', { Owner: 'a' }, 'fails'],
  ['tags', null, 'fails'],
  ['region', null, 'passes'],
  ['region', 'eu-west-1', 'passes'],
  ['region', 'us-east-1', 'fails'],
];

describe('rules that check values, in one real plan', () => {
  let errors: { address?: string; detail: string; range: { filename: string } }[];

  beforeAll(async () => {
    const files: Record<string, string> = { 'main.tf': offlineAwsProvider };
    cases.forEach(([name, value], index) => {
      const [id, hcl, params] = modules[name];
      // Through a variable: a literal that fails a validation would end the plan before any precondition.
      const input = `${name === 'region' ? 'region' : 'value'} = var.case_${index}`;
      files['main.tf'] += `variable "case_${index}" {\n  default = ${JSON.stringify(value)}\n}\n`;
      files[`case_${index}/main.tf`] = applyRule(id, hcl, params).hcl;
      files[`case_${index}.tf`] = `module "case_${index}" {\n  source = "./case_${index}"\n  ${input}\n}\n`;
    });
    const terraform = workspace('terraform', { files, runningProviders: ['aws'] });
    await terraform.ok('init');
    const { stdout } = await terraform.run('plan', '-json');
    const messages = stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    errors = messages.filter((message) => message['@level'] === 'error').map(({ diagnostic }) => diagnostic);
  });

  it.each(cases.map((row, index) => [...row, index] as const))(
    '%s: %j %s',
    (name, _value, verdict, index) => {
      const own = errors.filter(({ range }) => new RegExp(`^case_${index}\\b`).test(range.filename));
      const expected = verdict === 'fails' ? [expect.stringContaining(`Rule '${modules[name][0]}':`)] : [];
      expect(own.map(({ detail }) => detail)).toEqual(expected);
    },
  );
});

describe('rules for any type that has tags', () => {
  const resource = (type: string, body = '') => `resource "${type}" "this" {\n${body}}\n`;

  it.each([
    ['aws_s3_bucket', '', {}, '[tags,tags_all]'],
    ['aws_s3_bucket', '', { keys: ['Owner'] }, '[tags["Owner"],tags_all["Owner"]]'],
    ['azurerm_resource_group', '', {}, '[tags]'],
    ['aws_appconfig_environment', '', {}, '[tags]'],
    ['aws_not_yet_invented', '  tags = {}\n', {}, '[tags]'],
    ['aws_not_yet_invented', '', {}, undefined],
    ['aws_autoscaling_group', '', {}, undefined],
    ['google_compute_instance', '  tags = ["web"]\n', {}, undefined],
  ])('lifecycle_ignore_tags on %s %j with %j ignores %s', (type, body, params, list) => {
    const { hcl } = applyRule('lifecycle_ignore_tags', resource(type, body), params);
    expect(/ignore_changes=(.*?),?\]\}/.exec(hcl.replace(/\s/g, ''))?.[1]?.concat(']')).toBe(list);
  });

  it('tags_require_keys leaves a list of tags alone', () => {
    const hcl = resource('azurerm_api_management_named_value', '  tags = ["web"]\n');
    expect(applyRule('tags_require_keys', hcl, { keys: ['Owner'] }).outcome).toBe('not_applicable');
  });
});
