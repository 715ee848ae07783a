import { moduleId, unknownVersion } from '@forkless/model';
import { installPath } from '@forkless/settings';
import { readFolder } from './package/read-folder';
import type { Upstream } from './upstream';

export const EXAMPLE_NAMESPACE = 'forkless';
const MODULE = `${EXAMPLE_NAMESPACE}/hello/null`;
const VERSION = '1.0.0';
// Its files' own dates are those of the installation.
const DATE = '2026-01-01T00:00:00.000Z';

/** Adds the module that ships with Forkless, so that the quick start needs no network. */
export function withExampleModule(upstream: Upstream): Upstream {
  return {
    listVersions: async (address, signal) =>
      moduleId(address) === MODULE
        ? { address, versions: [VERSION] }
        : upstream.listVersions(address, signal),
    async fetchPackage(address, version, signal) {
      if (moduleId(address) !== MODULE) return upstream.fetchPackage(address, version, signal);
      if (version !== VERSION) throw unknownVersion(MODULE, version, [VERSION]);
      return { ...readFolder(installPath('examples/hello')), date: DATE };
    },
  };
}
