import type { Manifest } from '@forkless/model';
import { moduleId, registryAddressOf } from '@forkless/module-source';
import type { CallSource } from './call-source';
import { type Finding, REFRESH } from './findings';
import type { InstalledCall } from './installed-calls';

const wrongPackage = (cause: string): Finding => ({ code: 'wrong_package', message: `${cause} ${REFRESH}` });

/** A signature proves that Forkless built the package, not that it is the one that this call asked for. */
export function checkIdentity(
  call: InstalledCall,
  source: CallSource,
  manifest: Manifest,
  server?: string,
): Finding[] {
  const address = registryAddressOf(manifest.module.registry_source ?? '');
  const built = { module: address && moduleId(address), version: manifest.module.version };
  const version = call.version?.replace(/^v/, '') || source.version;
  if (built.module !== source.module || (version && version !== built.version)) {
    const asked = `${source.module} ${version ?? ''}`.trim();
    return [wrongPackage(`The call names ${asked}, but the package is ${built.module} ${built.version}.`)];
  }
  const [label, ...domain] = (manifest.host ?? '').split('.');
  const asked = askedLabel(source, domain.join('.'), server);
  return asked && asked !== label
    ? [wrongPackage(`The call names the ${asked} host, but the package is from ${manifest.host}.`)]
    : [];
}

/** Undefined where a `host` block decides, which may lead to any label. */
function askedLabel(
  { form, hostname, label }: CallSource,
  domain: string,
  server?: string,
): string | undefined {
  if (label) return label;
  const bareAddress = server !== undefined && hostname === new URL(server).hostname;
  if (!bareAddress && hostname?.endsWith(`.${domain}`)) return hostname.slice(0, -domain.length - 1);
  return form === 'url' && !hostname?.endsWith(`.${domain}`) ? 'registry' : undefined;
}

export function checkDirectories(
  { usedDirs }: InstalledCall,
  { subdir }: CallSource,
  { build }: Manifest,
): Finding[] {
  const unpatched = [...new Set(usedDirs)].filter((dir) => !build.patched_dirs.includes(dir));
  if (usedDirs[0] !== subdir && !subdir.includes('*')) {
    return [
      wrongPackage(
        `The call names the directory "${subdir}", but modules.json sends it to "${usedDirs[0]}".`,
      ),
    ];
  }
  return unpatched.map((dir) => {
    const reason =
      build.skipped.find((skipped) => skipped.dir === dir)?.reason ??
      'examples and tests are served as they are';
    return {
      code: 'unpatched_directory',
      message: `The call uses ${dir}, which was not patched (${reason}). Call the package's root or one of its modules.`,
    };
  });
}

/** What the manifest itself shows of the source line's rules, for when no server can be asked. */
export async function checkRequest(source: CallSource, manifest: Manifest): Promise<Finding[]> {
  const rules = manifest.operational_rules;
  const listed = (id?: string): boolean => rules.some(({ rule }) => rule === id);
  for (const id of source.addRules.filter((id) => !listed(id))) {
    const { findBuiltInRule } = await import('@forkless/catalog');
    if (!listed(findBuiltInRule(id)?.id))
      return [wrongPackage(`The call adds ${id}, but the package was built without it.`)];
  }
  const other = rules.find(({ ruleset }) => ruleset && ruleset.name !== source.ruleset)?.ruleset;
  if (other)
    return [
      wrongPackage(`The package was built with the Ruleset ${other.name}, which the call does not name.`),
    ];
  const mayWarn = source.mode === 'warn' || (source.mode === undefined && source.ruleset !== undefined);
  const warning = manifest.controls.find(({ warned_by: by }) =>
    source.mode === 'block' ? by : by === 'caller' && !mayWarn,
  );
  if (warning)
    return [
      wrongPackage(`In the package, ${warning.control_id} only warns, which the call does not ask for.`),
    ];
  const disabled =
    rules.find(({ outcome }) => outcome === 'disabled')?.rule ??
    manifest.controls.find(({ status }) => status === 'disabled')?.control_id;
  return disabled && !source.ruleset && source.disable.length === 0
    ? [wrongPackage(`The package was built without ${disabled}, which the call does not disable.`)]
    : [];
}
