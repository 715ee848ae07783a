import { resolve } from 'node:path';
import { readManifest } from '../verify/read-manifest';

/** Where Forkless puts a nested module that has an address. A second copy has a number. */
const VENDORED = /(?:^|\/)forkless_modules\/([a-z0-9][\w-]*\/[\w-]+\/[a-z0-9]+)(?:-\d+)?(?:\/|$)/i;
const SURROUNDINGS = /^(.*?)\/?(forkless_modules\/_surroundings\/.*)$/s;

type Siblings = readonly { module: string; path: string }[];

/** Tells the module whose vendored copy holds a directory, so that a plan is judged by the settings that its build had. */
export class VendoredModules {
  private readonly siblings = new Map<string, Siblings>();

  constructor(private readonly root: string) {}

  at(dir: string): string | undefined {
    const [, served, within] = SURROUNDINGS.exec(dir) ?? [];
    if (served === undefined) return VENDORED.exec(dir)?.[1]?.toLowerCase();
    return this.siblingsIn(served).find(({ path }) => `${within}/`.startsWith(`${path}/`))?.module;
  }

  private siblingsIn(served: string): Siblings {
    if (!this.siblings.has(served)) {
      const read = readManifest(resolve(this.root, served));
      const copies = read && 'manifest' in read ? read.manifest.build.vendored : [];
      this.siblings.set(
        served,
        copies.flatMap(({ siblings = [] }) => siblings),
      );
    }
    return this.siblings.get(served) ?? [];
  }
}
