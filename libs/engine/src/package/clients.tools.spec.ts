import { clients, workspace } from '@forkless/testing';
import { patch, rule, set } from '../fixtures/patch';

const text = { kind: 'attribute', type: 'primitive', writable: true };
const timeouts = { kind: 'block', nesting: 'single', children: { create: text, delete: text } };
const schemas = { resource: (type) => (type === 'kubernetes_job_v1' ? { timeouts } : undefined) };

const job = `variable "timeouts" {
  type    = object({ delete = string })
  default = null
}

resource "kubernetes_job_v1" "this" {
  metadata { name = "a" }
  spec {
    template {
      metadata {}
    }
  }

  dynamic "timeouts" {
    for_each = var.timeouts != null ? [var.timeouts] : []
    content {
      delete = timeouts.value.delete
    }
  }
}
`;

const hostile = 'a"\r\\ ${file("x")} $${y} %{ if }\n$';
const data = { resource: 'terraform_data' };
const rules = [
  rule('timeout', { match: { resource: 'kubernetes_*' }, ...set('timeouts.create', '"2h"') }),
  rule('check', {
    match: { resource: 'kubernetes_*' },
    require: { condition: '{{ arg.timeouts.delete }} != "9m"', message: 'Nine is too long.' },
  }),
  rule(
    'input',
    [
      { match: data, ...set('input', '[{{ params.p }}, "${{ params.p }}{", <<E\n${{ params.p }}\nE\n]') },
      { match: data, list_add: { path: 'lifecycle.ignore_changes', values: ['triggers_replace'] } },
      { match: data, require: { condition: '1 < 2', message: '{{ params.p }}' } },
    ],
    { params: { p: { type: 'string' } }, values: { p: hostile } },
  ),
];

const files = {
  'main.tf': `variable "delete" { default = "5m" }

module "unset" { source = "./job" }
module "set" {
  source   = "./job"
  timeouts = { delete = var.delete }
}

resource "terraform_data" "native" {}
resource "terraform_data" "overridden" { input = 1 }
`,
  'json.tf.json': '{"resource": {"terraform_data": {"json": {}}}}',
  'override.tf.json': '{"resource": {"terraform_data": {"overridden": {"input": 2}}}}',
  'job/main.tf': job,
};

it.each(clients)('%s plans what the rules say', async (client) => {
  const result = patch(files, rules, { schemas });
  expect(result.rules.map(({ outcome }) => outcome)).toEqual(['enforced', 'enforced', 'enforced']);
  const module = workspace(client, { files: result.texts });
  await module.ok('init');
  await module.ok('plan', '-out=plan');
  const changes = JSON.parse((await module.ok('show', '-json', 'plan')).stdout).resource_changes;
  const input = [hostile, `$${hostile}{`, `$${hostile}\n`];
  expect(
    Object.fromEntries(
      changes.map(({ address, change }) => [address, change.after.timeouts ?? change.after.input]),
    ),
  ).toEqual({
    'module.unset.kubernetes_job_v1.this': { create: '2h', delete: null, update: null },
    'module.set.kubernetes_job_v1.this': { create: '2h', delete: '5m', update: null },
    'terraform_data.native': input,
    'terraform_data.json': input,
    'terraform_data.overridden': input,
  });
  expect((await module.run('plan', '-var=delete=9m')).output).toContain('Nine is too long.');
});
