import { readControlFiles } from '@forkless/catalog';
import { clients, offlineAwsProvider, workspace } from '@forkless/testing';
import { remedied } from './fixtures/controls/remedied';

const MODULE = `variable "policy" {}

variable "website" {
  default = false
}

resource "aws_s3_bucket" "this" {}

resource "aws_s3_bucket_website_configuration" "this" {
  count  = var.website ? 1 : 0
  bucket = aws_s3_bucket.this.id

  index_document {
    suffix = "index.html"
  }
}

resource "aws_s3_bucket_policy" "this" {
  bucket = aws_s3_bucket.this.id
  policy = var.policy
}

output "arn" {
  value = aws_s3_bucket.this.arn
}
`;

const control = readControlFiles().find(({ id }) => id === 's3_bucket_enforces_ssl')!;
const { fixed, fixes } = remedied(control, MODULE, 'block');

const policy = (resource: string) =>
  `jsonencode({ Statement = [{ Effect = "Allow", Principal = "*", Action = "s3:GetObject", Resource = ${resource} }] })`;

/** The first call builds its policy from the module's own output. */
const ROOT = `${offlineAwsProvider}
variable "website" {}

module "own_arn" {
  source = "./bucket"
  policy = ${policy('module.own_arn.arn')}
}

module "site" {
  source  = "./bucket"
  policy  = ${policy('"arn:aws:s3:::site/*"')}
  website = var.website
}
`;

describe("the fix of a bucket's policy", () => {
  it('keeps its long test in a local, records that, and is not made twice', () => {
    expect(fixed).toMatch(
      /policy = \(\s+local\.forkless_keeps_policy_of_this\s+\? var\.policy\s+: jsonencode/,
    );
    expect(fixes.map(({ address }) => address)).toEqual(['aws_s3_bucket_policy.this', 'locals']);
    expect(remedied(control, fixed, 'block')).toMatchObject({ fixed, fixes: [] });
  });

  it.each(clients)('makes no cycle, and leaves a website to the check, under %s', async (client) => {
    const files = { 'main.tf': ROOT, 'bucket/main.tf': fixed };
    const root = workspace(client, { files, runningProviders: ['aws'] });
    await root.ok('init');
    await root.ok('plan', '-var=website=false');
    const { stderr } = await root.run('plan', '-var=website=true');
    expect(stderr.match(/Control '\w+'/g)).toEqual(["Control 's3_bucket_enforces_ssl'"]);
  });
});
