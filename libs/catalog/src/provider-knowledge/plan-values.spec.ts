import { asExemption, type Condition } from '@forkless/engine';
import { change, judging, LATER, planOf } from './fixtures/judge';
import { isPublic, ranges } from './fixtures/ranges';
import { questions, statementBlock } from './fixtures/statements';

const DATA = 'terraform_data.this';
const KEY = change('aws_kms_key.k', { arn: LATER, id: LATER });
const OPAQUE = change('terraform_data.later', { output: LATER });

/** The answer for an argument that the plan leaves unknown, and that the source writes as `code`. */
function answer(condition: Condition, code: string, more = '', changes: object[] = []) {
  const source = `resource "terraform_data" "this" {\n${code ? `input = ${code}` : ''}\n}\n${more}\n`;
  const plan = planOf([change(DATA, { input: LATER }), KEY, OPAQUE, ...changes]);
  return judging(plan, { 'main.tf': `${source}resource "terraform_data" "later" {}\n` }).meets(
    DATA,
    condition,
  );
}

const known = (condition: Condition, input: unknown) =>
  judging(planOf([change(DATA, { input })])).meets(DATA, condition);

describe.each(Object.entries(questions))('the question "%s"', (_, { test, yes, no }) => {
  it('has the answers of the served check, for text and for a document that the apply builds', () => {
    for (const statement of [...yes, ...no]) {
      const document = `data "aws_iam_policy_document" "this" {\n${statementBlock(statement)}\n}`;
      const deferred = change('data.aws_iam_policy_document.this', { json: LATER, statement: LATER }, 'read');
      const answers = [
        known(test, JSON.stringify({ Statement: statement })),
        answer(test, 'data.aws_iam_policy_document.this.json', document, [deferred]),
      ];
      expect([statement, ...answers]).toEqual([statement, yes.includes(statement), yes.includes(statement)]);
    }
  });
});

it('takes the ranges for public that the served check does', () => {
  expect(
    ranges(200).filter((range) => known({ path: 'input', public_range: true }, [range]) !== isPublic(range)),
  ).toEqual([]);
});

const LATE = 'terraform_data.later.output';
const PUBLIC = { allows: { principals: 'anyone' } } as const;
const statement = (more: string) => `{ Effect = "Allow", Principal = "*"${more} }`;
const pinned = (arn: string) => statement(`, Condition = { ArnLike = { "aws:SourceArn" = ${arn} } }`);

it.each<[string, object, boolean | 'unknown']>([
  ['', { is: 'a', default: 'a' }, true],
  ['try({}.absent, null)', { set: false }, true],
  [`${LATE} == "" ? null : ""`, { is: 'a', default: 'a' }, true],
  [`${LATE} ? "a" : "b"`, { in: ['a', 'b'] }, true],
  [`${LATE} ? "a" : "b"`, { is: 'a' }, 'unknown'],
  [`${LATE} ? 7 : null`, { at_least: 7 }, 'unknown'],
  [`try(${LATE}.a, null)`, { set: false }, 'unknown'],
  [`can(${LATE}.a) ? 1 : null`, { set: true }, 'unknown'],
  ['terraform.workspace == "prod" ? "a" : null', { set: false }, true],
  ['lookup({ prod = "a" }, terraform.workspace, null)', { set: false }, true],
  [`terraform.workspace == ${LATE} ? "a" : null`, { set: false }, 'unknown'],
  [`(${LATE} ? true : false) ? "a" : null`, { set: false }, 'unknown'],
  ['timestamp() == "" ? "a" : null', { set: false }, 'unknown'],
  ['try(tolist(aws_kms_key.k.arn), [aws_kms_key.k.arn, "b"])', { min_items: 2 }, true],
  ['timestamp()', { set: false }, 'unknown'],
  ['no_such_function(1)', { set: false }, 'unknown'],
  ['aws_kms_key.k.arn', { set: true }, true],
  [`coalesce(${LATE}, aws_kms_key.k.arn)`, { is: 'a' }, 'unknown'],
  ['aws_kms_key.k.arn', { is: '*' }, false],
  ['aws_kms_key.k.arn', { matches: ':kms:' }, true],
  ['aws_kms_key.k.arn', { matches: 'alias/aws/' }, false],
  ['aws_kms_key.k.arn', { matches: ':111122223333:' }, 'unknown'],
  ['"${aws_kms_key.k.arn}/*"', { names_owner: true }, true],
  [`"arn:\${${LATE}}"`, { names_owner: true }, 'unknown'],
  ['[aws_kms_key.k.id, aws_kms_key.k.arn]', { min_items: 2 }, true],
  ['[aws_kms_key.k.id, aws_kms_key.k.id]', { min_items: 2 }, false],
  [`compact(["a", ${LATE}])`, { min_items: 2 }, 'unknown'],
  [`concat(["0.0.0.0/0"], ${LATE})`, { public_range: true }, true],
  [`concat(["10.0.0.0/8"], ${LATE})`, { public_range: true }, 'unknown'],
  [`[for range in ["0.0.0.0/0"] : range if ${LATE}]`, { public_range: true }, 'unknown'],
  [`jsonencode({ a = "SECRET", b = ${LATE} })`, { mentions: 'secret' }, true],
  [`jsonencode({ b = ${LATE} })`, { mentions: 'secret' }, 'unknown'],
  [`jsonencode({ Statement = [${pinned('aws_kms_key.k.arn')}] })`, PUBLIC, false],
  [`jsonencode({ Statement = [${pinned(LATE)}] })`, PUBLIC, 'unknown'],
  [`jsonencode({ Statement = [${pinned(LATE)}, ${statement('')}] })`, PUBLIC, true],
  [`jsonencode({ Statement = concat([${pinned('"arn:aws:s3:::a"')}], ${LATE}) })`, PUBLIC, 'unknown'],
  [`jsonencode({ Statement = [${statement(`, Condition = ${LATE}`)}] })`, PUBLIC, 'unknown'],
  [`replace(jsonencode({ Statement = [${pinned('"_THE_ARN_"')}] }), "_THE_ARN_", "*")`, PUBLIC, true],
  [
    `"{\\"Statement\\": {\\"Effect\\": \\"Allow\\", \\"Principal\\": \\"\${aws_kms_key.k.arn}\\"}}"`,
    PUBLIC,
    false,
  ],
  [`"{\\"Statement\\": \${${LATE}}}"`, PUBLIC, 'unknown'],
])('%s under %j is %s', (code, test, expected) => {
  expect(answer({ path: 'input', ...test } as Condition, code)).toBe(expected);
});

it('lets a later statement of a document replace one with its id', () => {
  const document = (sid: string) => `data "aws_iam_policy_document" "this" {
    source_policy_documents   = [jsonencode({ Statement = [${statement(', Sid = "a"')}] })]
    override_policy_documents = [jsonencode({ Statement = [{ Sid = "${sid}", Effect = "Deny" }] })]
  }`;
  const deferred = change(
    'data.aws_iam_policy_document.this',
    { json: LATER, source_policy_documents: LATER, override_policy_documents: LATER },
    'read',
  );
  const isPublicWith = (sid: string) =>
    answer({ path: 'input', ...PUBLIC }, 'data.aws_iam_policy_document.this.json', document(sid), [deferred]);
  expect([isPublicWith('a'), isPublicWith('b')]).toEqual([false, true]);
});

describe('code that cannot be followed is unknown', () => {
  const chain = (next: (last: string) => string, length: number) =>
    `locals {\nl0 = "${'ab'.repeat(1000)}"\n${Array.from({ length }, (_, i) => `l${i + 1} = ${next(`local.l${i}`)}\n`).join('')}last = local.l${length}\n}`;

  it.each([
    ['a ring of locals', 'locals {\nlast = local.other\nother = local.last\n}'],
    ['a ring through the resource', 'locals {\nlast = terraform_data.this.input\n}'],
    ['a long chain', chain((last) => last, 5000)],
    ['text that doubles', chain((last) => `"\${${last}}\${${last}}"`, 60)],
    ['a list that doubles', chain((last) => `flatten([${last}, ${last}])`, 60)],
    [
      'a value that doubles unseen',
      `${chain((last) => `[${last}, ${last}]`, 60).replace('last =', 'last = flatten(local.tree)\ntree =')}`,
    ],
    ['a syntax error', 'locals {'],
  ])('%s', (_, locals) => {
    expect(answer({ path: 'input', includes: 'a' }, 'local.last', locals)).toBe('unknown');
  });
});

it("reads names such as `__proto__` as any other, and survives a value's deep nesting", () => {
  const plan = planOf([change(DATA, {})]);
  const after = JSON.parse(
    `{"input": {"__proto__": {"a": 1}}, "deep": ${'['.repeat(50_000)}${']'.repeat(50_000)}}`,
  );
  Object.assign((plan.resource_changes[0] as any).change, { after });
  const { meets } = judging(plan);
  expect(meets(DATA, { path: 'input.__proto__.a', is: 1 })).toBe(true);
  expect(meets(DATA, { path: 'input.constructor', set: true })).toBe(false);
  expect(meets(DATA, { path: 'deep', min_items: 1 })).toBe('unknown');
});

describe('what the provider fills in', () => {
  const CLUSTER = 'aws_redshift_cluster.this';
  const cluster = (body: string, more = '') => ({
    'main.tf': `resource "aws_redshift_cluster" "this" {\n${body}\n}\n${more}`,
  });
  const planned = (action = 'create') => planOf([change(CLUSTER, { publicly_accessible: false }, action)]);

  it("is trusted under `default_since` as the served check trusts it, and a live resource's value always", () => {
    const status = (files: Record<string, string>, action?: string) =>
      judging(planned(action), files).status(CLUSTER, 'redshift_cluster_prohibit_public_access');
    expect(status(cluster(''))).toBe('fail');
    expect(status(cluster('', 'terraform {\nrequired_providers {\naws = { version = ">= 6" }\n}\n}\n'))).toBe(
      'pass',
    );
    expect(status(cluster('publicly_accessible = false'))).toBe('pass');
    expect(status(cluster(''), 'no-op')).toBe('pass');
  });

  it('does not waive a new resource whose code says nothing', () => {
    const where = asExemption({ path: 'publicly_accessible', is: false });
    expect(judging(planned(), cluster('')).meets(CLUSTER, where)).toBe(false);
    expect(judging(planned(), cluster('publicly_accessible = false')).meets(CLUSTER, where)).toBe(true);
  });
});

it('passes an exempt resource, and says of an unknown one what it waits for', () => {
  const [DB, ID] = ['aws_db_instance.this', 'rds_db_instance_encryption_at_rest_enabled'];
  const files = { 'main.tf': `resource "aws_db_instance" "this" {\nstorage_encrypted = ${LATE}\n}\n` };
  const { judgement } = judging(
    planOf([change(DB, { storage_encrypted: LATER, engine: 'mysql' }), OPAQUE]),
    files,
  );
  expect(judgement(DB, ID)).toEqual({
    status: 'unknown',
    reason: 'storage_encrypted of aws_db_instance is not known until the apply.',
  });
  expect(judgement(DB, ID, { exemptions: [{ path: 'engine', is: 'mysql' }] })).toEqual({ status: 'pass' });
  expect(judgement(DB, 'vpc_flow_logs_enabled')).toBeUndefined();
});
