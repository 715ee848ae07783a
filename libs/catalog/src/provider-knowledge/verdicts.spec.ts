import type { Condition } from '@forkless/engine';
import { builtInControls } from '../controls';
import { answerAtBuild, patch, requiring } from './fixtures/check';
import { isPublic, ranges } from './fixtures/ranges';
import { questions, statementBlock } from './fixtures/statements';

const DOCUMENT = 'data.aws_iam_policy_document.this.json';
const document = (body: string) => `data "aws_iam_policy_document" "this" {\n${body}\n}`;
const PUBLIC: Condition = { path: 'input', allows: { principals: 'anyone' } };

describe.each(Object.entries(questions))('the question "%s"', (_, { test, yes, no }) => {
  it.each([...yes.map((one) => [true, one] as const), ...no.map((one) => [false, one] as const)])(
    'is %s of %j, as JSON and as blocks',
    (answer, statement) => {
      expect(answerAtBuild(test, JSON.stringify(JSON.stringify({ Statement: statement })))).toBe(answer);
      expect(answerAtBuild(test, DOCUMENT, document(statementBlock(statement)))).toBe(answer);
    },
  );
});

describe('a policy', () => {
  it.each(['aws_sns_topic.this.arn', '"${aws_sns_topic.this.arn}:*"'])(
    'that is pinned to %s needs no value from the apply',
    (arn) => {
      const statement = `{ Effect = "Allow", Principal = "*", Condition = { ArnLike = { "aws:SourceArn" = ${arn} } } }`;
      const topic = 'resource "aws_sns_topic" "this" {}';
      expect(answerAtBuild(PUBLIC, `jsonencode({ Statement = [${statement}] })`, topic)).toBe(false);
    },
  );

  it('takes in the `source_json` of older providers', () => {
    const merged = 'source_json = jsonencode({ Statement = { Effect = "Allow", Principal = "*" } })';
    expect(answerAtBuild(PUBLIC, DOCUMENT, document(merged))).toBe(true);
  });
});

it('takes a range for public if it is wide and not private', () => {
  const judged = (range: string) => answerAtBuild({ path: 'input', public_range: true }, `"${range}"`);
  expect(ranges(400).filter((range) => judged(range) !== isPublic(range))).toEqual([]);
});

describe("a default that came with a provider's version", () => {
  const versions = (version: string, name = 'aws') =>
    `terraform {\n  required_providers {\n    ${name} = { version = "${version}" }\n  }\n}\n`;
  const isTrusted = (files: Record<string, string>) =>
    patch(
      { 'main.tf': 'resource "aws_redshift_cluster" "this" {}\n', ...files },
      builtInControls().get('redshift_cluster_prohibit_public_access')!,
    ).isSatisfied;

  it.each([
    ['>= 6.0', true],
    ['~> 6.46', true],
    ['>= 5, > 6.1.0, < 7', true],
    ['6.0.0', true],
    ['~> 5.0', false],
    ['>= 5.100', false],
    ['< 7, != 6.1.0', false],
    ['latest', false],
  ])('under %s is trusted: %s', (version, trusted) => {
    expect(isTrusted({ 'versions.tf': versions(version) })).toBe(trusted);
  });

  it('is not trusted where the module allows every version, or an override lowers the minimum', () => {
    expect(isTrusted({})).toBe(false);
    expect(isTrusted({ 'versions.tf': versions('>= 6', 'google') })).toBe(false);
    expect(isTrusted({ 'versions.tf': versions('>= 6'), 'override.tf': versions('>= 5') })).toBe(false);
  });

  it('is trusted by a constraint in JSON, or in a second `terraform` block', () => {
    const json = JSON.stringify({ terraform: { required_providers: { aws: { version: '>= 6' } } } });
    expect(isTrusted({ 'versions.tf.json': json })).toBe(true);
    expect(isTrusted({ 'a.tf': 'terraform {}\n', 'versions.tf': versions('>= 6') })).toBe(true);
  });
});

describe('a value that only the apply knows', () => {
  const SET: Condition = { path: 'input', set: true };
  const KEYS = `resource "aws_kms_key" "a" {}
resource "aws_kms_key" "b" { count = var.n }
data "aws_kms_alias" "c" {}
resource "aws_sqs_queue" "d" {}
locals {
  key  = var.x ? aws_kms_key.a.arn : aws_kms_key.b[0].key_id
  ring = var.x ? local.ring : local.ring
}`;

  it.each([
    ['aws_kms_key.a.arn', true],
    ['data.aws_kms_alias.c.target_key_arn', true],
    ['local.key', true],
    ['coalesce(var.key, local.key)', true],
    ['try(aws_kms_key.b[0].arn, aws_kms_key.a.arn)', true],
    ['"${var.arn}:*"', true],
    ['aws_sqs_queue.d.kms_master_key_id', undefined],
    ['module.key.arn', undefined],
    ['local.ring', undefined],
  ])('is sure to be set, as %s: %s', (input, answer) => {
    expect(answerAtBuild(SET, input, KEYS)).toBe(answer);
  });

  it.each([
    ['var.x ? aws_kms_key.a.arn : null', 'tobool(var.x)'],
    ['try(aws_kms_key.b[0].arn, null)', 'tobool(length(aws_kms_key.b) > 0)'],
    ['one(aws_kms_key.b[*].arn)', 'tobool(length(aws_kms_key.b) > 0)'],
    ['join("", aws_kms_key.b.*.arn)', 'tobool(length(aws_kms_key.b) > 0)'],
  ])('is set, as %s, where %s', (input, condition) => {
    const module = `resource "terraform_data" "this" {\n  input = ${input}\n}\n${KEYS}\n`;
    expect(/condition += (.*)/.exec(patch({ 'main.tf': module }, requiring(SET)).text)?.[1]).toBe(condition);
  });
});
