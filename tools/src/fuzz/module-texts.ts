import fc from 'fast-check';
import { text } from './hcl-texts';

const oneOf = fc.constantFrom;
const maybe = (...choices: string[]) => oneOf('', ...choices);

const ignoreList = (paths: string[]) =>
  fc.oneof(
    { weight: 1, arbitrary: fc.constant('all') },
    {
      weight: 9,
      arbitrary: fc.tuple(fc.shuffledSubarray(paths), fc.nat(5)).map(([entries, style]) => {
        const each = (after: string) => entries.map((entry) => `      ${entry}${after}\n`).join('');
        return [
          `[${entries.join(', ')}]`,
          `[${entries.map((entry) => `${entry}, /* why */ `).join('')}]`,
          `[\n${each(',')}    ]`,
          `[\n      # kept ]\n${each(', # why')}    ]`,
          `[\n      ${entries.join(',\n      ')} // last\n    ]`,
          `[${entries.join('\n      , ')}]`,
        ][style] as string;
      }),
    },
  );

const lifecycle = (paths: string[]) =>
  fc.oneof(
    oneOf(
      '',
      '  lifecycle {}\n',
      '  lifecycle { create_before_destroy = true }\n',
      '  lifecycle { # own\n  }\n',
    ),
    text`  lifecycle { ignore_changes = ${ignoreList(paths)} }\n`,
    text`${maybe('\n')}  lifecycle {\n${maybe('    prevent_destroy = false # for now\n', '    create_before_destroy = true\n\n')}    ignore_changes = ${ignoreList(paths)}${maybe(' # trailing')}\n  }${maybe(' # end')}\n`,
  );

const decoy = maybe(
  '  # lifecycle { ignore_changes = [é] }\n',
  '  /* lifecycle {\n\n  } */\n',
  '  provisioner "local-exec" {\n    command = <<-EOT\n      lifecycle {\n\n      }\n    EOT\n  }\n',
  '\n  connection { host = "名前" }\n\n',
);
const tags = maybe(
  '  tags = var.tags\n',
  '  tags = { Name = "n" } # own\n',
  '  tags = {\n    Name = "n"\n    "a/b" = data.aws_region.here.name\n  }\n',
);
const repetition = maybe('  count = 2\n', '  for_each = toset(["a"])\n\n');
const timeouts = maybe(
  '  timeouts { create = "1m" }\n',
  '  dynamic "timeouts" {\n    for_each = var.tags\n    content {\n      delete = timeouts.value\n    }\n  }\n',
);

const BODIES: Record<string, fc.Arbitrary<string>> = {
  aws_instance: text`${repetition}  ami = "ami-1"\n${maybe('  instance_type = var.size\n')}${tags}${decoy}${timeouts}${lifecycle(['ami', '"user_data"', 'tags["Name"]'])}`,
  aws_eks_node_group: text`  cluster_name = "c"\n  node_role_arn = "r"\n  subnet_ids = ["s"]\n${tags}${lifecycle(['scaling_config.0.desired_size', 'scaling_config[0].min_size', 'labels'])}  scaling_config {\n    desired_size = 1\n    min_size = 1\n    max_size = 2\n  }\n`,
  aws_s3_bucket: text`${tags}${decoy}${lifecycle(['tags', 'bucket'])}`,
  aws_kms_key: text`${repetition}${tags}${lifecycle(['policy'])}`,
  kubernetes_deployment: text`  spec {\n    template {\n      spec {\n        container {\n          name = "c"\n          lifecycle {}\n        }\n      }\n    }\n  }\n${lifecycle(['"spec.0.replicas"'])}`,
};

const resource = (name: string) =>
  fc.oneof(
    oneOf(`resource aws_s3_bucket ${name} {}`, `resource "aws_s3_bucket" "${name}" { bucket = "b" }`),
    ...Object.entries(BODIES).map(([type, body]) =>
      body.map((inside) => `resource "${type}" "${name}" {\n${inside}}`),
    ),
  );

const settings = maybe(
  'terraform {\n  required_version = ">= 1.3"\n}\n',
  'terraform {\n  required_providers {\n    aws = "~> 5.0"\n  }\n}\n',
  'terraform {\n  required_providers {\n    aws = { source = "hashicorp/aws", version = ">= 4, < 6" }\n  }\n}\n',
);
const providers = maybe(
  'provider "aws" {\n  region = "eu-west-1"\n} # gone\n',
  'provider "aws" {\n  alias = "b"\n  version = "5.1.0"\n}\n',
);

const SUPPORT = text`${settings}\n${providers}\nvariable "tags" { default = {} }\nvariable size {\n  default = "t3.micro"\n}\n\nvariable "region" {}\ndata "aws_region" "here" {}\n\noutput "region" {\n  value = "in \${data.aws_region.here.name}" # data.aws_region.here.name\n}\n`;

/** One file's content as an editor might save it. */
function saved(content: fc.Arbitrary<string>): fc.Arbitrary<string> {
  const style = fc.record({
    unit: oneOf('  ', '  ', '\t', '    '),
    eol: oneOf('lf', 'lf', 'crlf', 'mixed'),
    bom: maybe('', '\uFEFF'),
    trim: fc.boolean(),
  });
  return fc.tuple(content, style).map(([source, { unit, eol, bom, trim }]) => {
    const indented = (trim ? source.trimEnd() : source).replace(/^( {2})+/gm, (indent) =>
      unit.repeat(indent.length / 2),
    );
    return (
      bom +
      indented.replace(/\n/g, (_, at: number) =>
        eol === 'crlf' || (eol === 'mixed' && at % 3 === 0) ? '\r\n' : '\n',
      )
    );
  });
}

const main = text`${maybe('# Ünïcödé\n')}${resource('a')}${oneOf('\n', '\n\n', ' # after\n')}${resource('b')}\n`;
const bucket = text`resource "aws_s3_bucket" "c" {\n${lifecycle(['tags', 'bucket'])}}\n`;

/** A module in one file. */
export const singleFile = text`${SUPPORT}\n${main}`;

/** A package of several files, in every shape that the engine has to keep. */
export const packageTexts = fc.record(
  {
    'main.tf': saved(main),
    'support.tf': saved(SUPPORT),
    'bucket.tf': saved(bucket),
    'README.md': fc.constant('resource "aws_s3_bucket" "prose" {}\n'),
    'main.tofu': saved(main),
    'bucket_override.tf': saved(bucket),
    'modules/inner/main.tf': saved(singleFile),
    'examples/basic/main.tf': saved(bucket),
  },
  { requiredKeys: ['main.tf', 'support.tf', 'bucket.tf', 'README.md'] },
);
