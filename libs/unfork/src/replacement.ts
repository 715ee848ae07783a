import { moduleCall, moduleId, spelled } from '@forkless/model';
import { stringify } from 'yaml';
import type { Release } from './release';

const ANY_MODULE = 'NAMESPACE/NAME/PROVIDER';

/** The call that takes the place of a fork's. Without a release, it has words in capitals to fill in. */
export function sourceLine(server: string, rule: string, release: Release | undefined): string {
  const module = release ? spelled(release.module) : ANY_MODULE;
  const query = new URLSearchParams({ version: release?.version ?? 'VERSION', add_rules: rule });
  return moduleCall({ module, source: `${server}/${module}?${query.toString()}` });
}

/** An older release never had the fork's changes, so the entry leaves it alone. */
export function baselineEntry(rule: string, release: Release | undefined): string {
  const modules = [release ? moduleId(release.module) : ANY_MODULE];
  return stringify(
    { rules: [{ rule, modules, versions: `>= ${release?.version ?? 'VERSION'}` }] },
    { singleQuote: true },
  );
}
