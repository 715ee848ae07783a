import { offlineAwsProvider, workspace, writeFiles } from '@forkless/testing';

/** The one instance that is really planned. Each copy has another number in its place. */
const KEY = 'svc00000';

const call = (name: string, more = ''): string => `module "${name}" {
  source   = "./modules/${name}"
  for_each = var.services
  name     = each.key
  ${more}
}
`;

const assumedBy = (service: string): string =>
  `jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "${service}" } }] })`;

// No block lies inside another, since trivy reads nothing of a plan that has one in a module.
const FILES = {
  'terraform.tfvars': `services = ["${KEY}"]\n`,
  'main.tf': `${offlineAwsProvider}
variable "services" {
  type = set(string)
}

resource "aws_kms_key" "this" {
  for_each            = var.services
  enable_key_rotation = true
}

${call('network')}
${call('audit', 'vpc_id = module.network[each.key].vpc_id')}
${call('store')}
${call('service', 'key_arn = aws_kms_key.this[each.key].arn')}`,

  'modules/network/main.tf': `variable "name" {}
variable "admin_range" { default = "0.0.0.0/0" }

resource "aws_vpc" "this" {
  cidr_block = "10.0.0.0/16"
  tags       = { Name = var.name }
}

resource "aws_subnet" "this" {
  count      = 2
  vpc_id     = aws_vpc.this.id
  cidr_block = "10.0.\${count.index}.0/24"
}

resource "aws_security_group" "this" {
  name   = var.name
  vpc_id = aws_vpc.this.id

  ingress {
    from_port   = 22
    to_port     = 22
    protocol    = "tcp"
    cidr_blocks = [var.admin_range]
  }
}

output "vpc_id" { value = aws_vpc.this.id }
`,

  'modules/audit/main.tf': `variable "name" {}
variable "vpc_id" {}
variable "days" { default = 30 }

resource "aws_cloudwatch_log_group" "this" {
  name              = var.name
  retention_in_days = var.days
}

resource "aws_iam_role" "this" {
  name               = "\${var.name}-audit"
  assume_role_policy = ${assumedBy('vpc-flow-logs.amazonaws.com')}
}

resource "aws_flow_log" "this" {
  vpc_id          = var.vpc_id
  traffic_type    = "ALL"
  iam_role_arn    = aws_iam_role.this.arn
  log_destination = aws_cloudwatch_log_group.this.arn
}
`,

  'modules/store/main.tf': `variable "name" {}
variable "versioning" { default = "Enabled" }

locals {
  bucket = aws_s3_bucket.this.id
}

resource "aws_s3_bucket" "this" {
  bucket = var.name
}

resource "aws_s3_bucket_versioning" "this" {
  bucket = local.bucket

  versioning_configuration {
    status = var.versioning
  }
}

resource "aws_s3_bucket_public_access_block" "this" {
  bucket                  = local.bucket
  block_public_acls       = true
  block_public_policy     = true
  ignore_public_acls      = true
  restrict_public_buckets = true
}

resource "aws_s3_bucket_logging" "this" {
  bucket        = aws_s3_bucket.this.id
  target_bucket = "access-logs"
  target_prefix = "\${var.name}/"
}
`,

  'modules/service/main.tf': `variable "name" {}
variable "key_arn" {}
variable "multi_az" { default = false }

resource "aws_db_instance" "this" {
  identifier                  = var.name
  engine                      = "postgres"
  instance_class              = "db.t4g.micro"
  allocated_storage           = 20
  username                    = "app"
  manage_master_user_password = true
  storage_encrypted           = true
  kms_key_id                  = var.key_arn
  backup_retention_period     = 14
  deletion_protection         = true
  multi_az                    = var.multi_az
}

resource "aws_iam_role" "this" {
  name               = var.name
  assume_role_policy = ${assumedBy('lambda.amazonaws.com')}
}

resource "aws_iam_role_policy" "this" {
  role   = aws_iam_role.this.id
  policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "s3:GetObject", Resource = "arn:aws:s3:::\${var.name}/*" }] })
}

resource "aws_lambda_function" "this" {
  function_name = var.name
  role          = aws_iam_role.this.arn
  runtime       = "nodejs22.x"
  handler       = "index.handler"
  s3_bucket     = "code"
  s3_key        = "\${var.name}.zip"

  dead_letter_config {
    target_arn = aws_sqs_queue.this.arn
  }
}

resource "aws_sqs_queue" "this" {
  name              = var.name
  kms_master_key_id = var.key_arn
}

resource "aws_sns_topic" "this" {
  name = var.name
}

resource "aws_dynamodb_table" "this" {
  name         = var.name
  billing_mode = "PAY_PER_REQUEST"
  hash_key     = "id"

  attribute {
    name = "id"
    type = "S"
  }

  point_in_time_recovery {
    enabled = true
  }
}

resource "aws_ebs_volume" "this" {
  availability_zone = "eu-west-1a"
  size              = 10
  encrypted         = true
}
`,
};

interface ShownPlan {
  variables: { services: { value: unknown[] } };
  resource_changes: unknown[];
  relevant_attributes?: unknown[];
  planned_values: { root_module: { resources: unknown[]; child_modules: unknown[] } };
}

/** Plans one service with the real provider. `planOf` writes that plan with as many services as make so many resources. */
export async function serviceEstate() {
  const root = workspace('terraform', { files: FILES, runningProviders: ['aws'] });
  await root.ok('init');
  await root.ok('plan', '-out=tfplan');
  const { stdout: shown } = await root.ok('show', '-json', 'tfplan');

  function planOf(resources: number): { file: string; services: number } {
    const plan = JSON.parse(shown) as ShownPlan;
    const services = Math.ceil(resources / plan.resource_changes.length);
    const copies = (items: unknown[] = []): unknown[] =>
      items.flatMap((item) => {
        const text = JSON.stringify(item);
        if (!text.includes(KEY)) return [item];
        return Array.from({ length: services }, (_, i): unknown =>
          JSON.parse(text.replaceAll(KEY, `svc${String(i).padStart(5, '0')}`)),
        );
      });
    const { root_module: planned } = plan.planned_values;
    plan.variables.services.value = copies(plan.variables.services.value);
    plan.resource_changes = copies(plan.resource_changes);
    plan.relevant_attributes = copies(plan.relevant_attributes);
    planned.resources = copies(planned.resources);
    planned.child_modules = copies(planned.child_modules);
    const name = `plans/${resources}.json`;
    writeFiles(root.dir, { [name]: JSON.stringify(plan) });
    return { file: `${root.dir}/${name}`, services };
  }
  return { dir: root.dir, planOf };
}
