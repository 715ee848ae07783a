import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseAddress } from '@forkless/model';
import { gitUpstream } from '@forkless/testing';
import { loadSettings } from '@forkless/settings';
import { openUpstream, type SourcePackage, type Upstream } from '@forkless/upstream';
import { upstreamUrlOf } from '../corpus/repositories';
import { BUCKET } from './bucket-module';

export interface Subject {
  readonly upstreamUrl: string;
  readonly upstream: Upstream;
  readonly module: string;
  readonly version: string;
  readonly source: SourcePackage;
  readonly isGenerated: boolean;
}

const EKS = { module: 'terraform-aws-modules/eks/aws', version: '21.19.0' };
const EKS_REPOSITORY = 'terraform-aws-modules+terraform-aws-eks';

/** The real EKS module from a folder of bare repositories, or a generated one of its size. */
export async function loadSubject(folder: string | undefined): Promise<Subject> {
  if (folder && !readdirSync(folder).includes(EKS_REPOSITORY)) {
    throw new Error(
      `${folder} must hold bare repositories as <owner>+<repo>/repo, ${EKS_REPOSITORY} and the KMS module among them.`,
    );
  }
  const upstreamUrl = folder
    ? upstreamUrlOf(resolve(folder))
    : gitUpstream({
        [EKS.module]: { [EKS.version]: generatedModule() },
        [BUCKET.module]: { [BUCKET.version]: { 'main.tf': BUCKET.code } },
      }).url;
  const upstream = openUpstream(loadSettings({ FORKLESS_UPSTREAM: upstreamUrl }));
  const source = await upstream.fetchPackage(parseAddress(EKS.module), EKS.version);
  return { ...EKS, upstreamUrl, upstream, source, isGenerated: !folder };
}

function generatedModule(): Record<string, string> {
  const files: Record<string, string> = { 'modules/bucket/main.tf': BUCKET.code };
  for (let index = 0; index < 87; index++) {
    const dir = index < 7 ? '' : `modules/part-${index % 10}/`;
    const names = Array.from({ length: 9 }, (_, item) => `group_${index}_${item}`);
    files[`${dir}file-${index}.tf`] = names
      .map((name, item) => variable(name) + (item === 0 ? nodeGroup(name) : ''))
      .join('\n');
  }
  return files;
}

const variable = (name: string): string => `variable "${name}" {
  description = "How ${name} is sized, labelled and placed. Leave it null to create nothing at all."
  type = object({
    sizes   = optional(object({ min = number, max = number, desired = number }))
    labels  = optional(map(string), {})
    subnets = optional(list(string), [])
  })
  default = null
}

# Labels of ${name} that are set, under the cluster's own prefix.
output "${name}" {
  value = { for key, value in try(var.${name}.labels, {}) : "cluster/\${key}" => lower(value) if value != null }
}
`;

const nodeGroup = (name: string): string => `
resource "aws_eks_node_group" "${name}" {
  count = var.${name} == null ? 0 : 1

  cluster_name  = "cluster"
  node_role_arn = "arn:aws:iam::123456789012:role/${name}"
  subnet_ids    = var.${name}.subnets

  scaling_config {
    min_size     = var.${name}.sizes.min
    max_size     = var.${name}.sizes.max
    desired_size = var.${name}.sizes.desired
  }

  lifecycle {
    ignore_changes = [scaling_config[0].desired_size]
  }
}
`;
