import { builtInRules } from '@forkless/catalog';
import { findConflicts, ruleDefinitionSchema, type RuleUse } from '@forkless/engine';
import fc from 'fast-check';
import { hostileText, mutated } from './hcl-texts';

const oneOf = fc.constantFrom;
const RELEVANT =
  /^(lifecycle|eks_node|provi|aws_provider|kms|instance|variable|tags|resource|kubernetes_ignore_rep|ec2)/;
const PARAMS: Record<string, RuleUse['params']> = {
  lifecycle_ignore_changes: { types: ['aws_s3_*'], paths: ['tags["a/b"]'] },
  provider_relax_version: { providers: ['*'] },
  resource_set_timeouts: { types: ['*'], create: '2h', update: '3h' },
};

const builtIn = [...builtInRules().values()]
  .filter(({ id }) => RELEVANT.test(id))
  .map((definition): RuleUse => ({
    definition,
    params: PARAMS[definition.id] ?? definition.example?.params,
  }));

const anyAws = { resource: 'aws_*' };
const OWN_EDITS = {
  own_tag: { match: anyAws, set: { path: 'tags.Owner', value: '{{ params.text }}' } },
  own_drop_tag: { match: { resource: 'aws_kms_key' }, remove: { path: 'tags' } },
  own_wrap: {
    match: { resource: 'aws_instance' },
    set: { path: 'ami', value: 'coalesce({{ arg.ami }}, "a-{{ params.text }}")' },
  },
  own_depends: { match: anyAws, list_add: { path: 'depends_on', values: ['data.aws_region.here'] } },
  own_unignore: {
    match: anyAws,
    list_remove: { path: 'lifecycle.ignore_changes', values: ['bucket', 'user_data'] },
  },
  own_sensitive: { match: { output: 'region' }, set: { path: 'sensitive', value: 'true' } },
  own_default: {
    match: { variable: 'size' },
    set: { path: 'default', value: '<<EOT\n{{ params.text }}\nEOT' },
  },
  own_source: {
    match: { terraform: true },
    set: { path: 'required_providers.aws.source', value: '"hashicorp/aws"' },
  },
  own_remove: { match: { resource: 'kubernetes_*', name: 'b' }, remove: {} },
  own_output: {
    match: { resource: 'aws_s3_bucket' },
    add_block: { hcl: '# Added.\noutput {{ block.name }}_arn {\nvalue="${ {{ block.address }}.arn }"\n}' },
  },
};

const definitionOf = (id: string, edit: unknown) => ({
  id,
  title: id,
  params: { text: { type: 'string' } },
  edits: [edit],
});
const own = Object.entries(OWN_EDITS).map(([id, edit]) => ruleDefinitionSchema.parse(definitionOf(id, edit)));

/** Built-in and custom rules, none of which contradicts another. */
export const ruleSets = fc
  .tuple(fc.subarray(builtIn), fc.subarray(own), hostileText)
  .map(([chosen, definitions, text]) => {
    const rules = [...chosen, ...definitions.map((definition) => ({ definition, params: { text } }))];
    const dropped = new Set(findConflicts(rules).map(({ rules: pair }) => pair[rules.length % 2]));
    return new RuleSet(rules.filter(({ definition }) => !dropped.has(definition.id)));
  });

/** Prints as its ids, so that a counterexample can be read. */
class RuleSet {
  constructor(readonly rules: readonly RuleUse[]) {}

  [fc.toStringMethod](): string {
    return JSON.stringify(this.rules.map(({ definition, params }) => [definition.id, params]));
  }
}

const damaged = (...choices: string[]) =>
  fc.oneof({ weight: 3, arbitrary: oneOf(...choices) }, mutated(oneOf(...choices)));
const path = damaged(
  'tags',
  'tags.a.b',
  'count',
  'lifecycle',
  'lifecycle.ignore_changes',
  'lifecycle[0].prevent_destroy',
  'timeouts[1].create',
  'spec.template.spec.container.name',
  'provisioner.command',
  'required_providers.aws',
  'constructor.__proto__',
  'depends_on',
  'alias',
  'tags[{{ params.text }}]',
  '{{ params.text }}',
);
const code = damaged(
  '1',
  '[ami] # c',
  '{ a = 1 }',
  'var.size',
  '{{ arg.ami }} != null',
  '{{ arg.tags }}',
  '-{{ arg.timeouts.delete }}',
  '"${{ params.text }}{"',
  '{{ block.instance }}.id',
  '<<E\n${{ arg.ami }}\nE',
  'x_{{ params.text }}',
);
const blocks = damaged(
  'locals { a = {{ arg.ami }} }',
  'terraform {\n}',
  'resource "aws_kms_key" "{{ block.name }}x" {}',
  'output "{{ params.text }}" { value = 1 }',
  'moved {\nfrom = a.b\nto = {{ block.address }}\n}',
);
const list = fc.record({ path, values: fc.array(fc.oneof(path, code), { minLength: 1, maxLength: 2 }) });

const operation = fc.oneof(
  fc.record({ list_add: list }),
  fc.record({ list_remove: list }),
  fc.record({ set: fc.record({ path, value: code }) }),
  fc.record({ remove: fc.record({ path }, { requiredKeys: [] }) }),
  fc.record({ add_block: fc.record({ hcl: blocks }) }),
  fc.record({
    replace_ref: fc.record({
      from: damaged('var.tags', 'data.aws_region.here'),
      to: damaged('var.size', 'data.aws_region.here[0]'),
    }),
  }),
  fc.record({ require: fc.record({ condition: code, message: code }) }),
);
const match = oneOf<object>(
  { resource: '*' },
  { resource: 'aws_instance' },
  { variable: '*' },
  { output: '*' },
  { provider: '*' },
  { data: '*' },
  { terraform: true },
);

/** Rule files of which most are wrong in some way. */
export const carelessRules = fc
  .tuple(match, operation)
  .map(([target, edit]) => definitionOf('careless', { match: target, ...edit }));
