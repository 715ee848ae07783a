import type { PackageFiles } from '@forkless/engine';
import { overLimit, packageLimits } from '@forkless/upstream';

export const HCL_FILE = /\.(tf|tofu)(\.json)?$/;
const SUBJECT = 'The module, with the modules that it calls,';

const buildLimits = {
  depth: { max: 8, text: '8 levels of nested modules' },
  packages: { max: 64, text: '64 nested modules' },
  hclBytes: { max: 8 * 1024 * 1024, text: '8 MB of HCL' },
  bytes: packageLimits.unpackedBytes,
  files: packageLimits.files,
};

/** Holds all the packages of one build, taken together, to the limits. */
export class BuildBudget {
  private used = { depth: 0, packages: -1, hclBytes: 0, bytes: 0, files: 0 };

  /** A package that does not fit is not counted. */
  spend(files: PackageFiles, depth: number): void {
    const used = { ...this.used, depth };
    used.packages++;
    used.files += files.size;
    for (const [path, { content }] of files) {
      used.bytes += content.length;
      if (HCL_FILE.test(path)) used.hclBytes += content.length;
    }
    for (const name of Object.keys(used) as (keyof typeof used)[]) {
      if (used[name] > buildLimits[name].max) throw overLimit(buildLimits[name], SUBJECT);
    }
    this.used = used;
  }
}
