import { moduleId } from '@forkless/model';
import { registryAddressOf } from '@forkless/module-source';
import { fakeRegistry } from '@forkless/testing';
import type { Upstream } from '@forkless/upstream';
import type { BuiltSubject } from './patched-module';

/**
 * Serves the modules that the subjects call from loopback, and returns the CLI configuration that sends the
 * public registries' names there. The upstream's own code needs it, and so does a call that was left pinned.
 */
export async function serveNestedModules(
  upstream: Upstream,
  subjects: readonly BuiltSubject[],
): Promise<string> {
  const releases = subjects.flatMap(({ manifest: { build } }) => [
    ...build.vendored,
    ...build.pinned_calls.map(({ source, module = source, version }) => ({ module, version })),
  ]);
  const modules: Record<string, Record<string, Record<string, Uint8Array>>> = {};
  for (const { module, version } of releases) {
    const address = registryAddressOf(module);
    if (!address) continue;
    const { files } = await upstream.fetchPackage(address, version);
    const contents = Object.fromEntries([...files].map(([path, { content }]) => [path, content]));
    (modules[moduleId(address)] ??= {})[version] = contents;
  }
  const { url } = await fakeRegistry(modules);
  const discovery = (await (await fetch(`${url}/.well-known/terraform.json`)).json()) as {
    'modules.v1': string;
  };
  const services = `services = { "modules.v1" = "${new URL(discovery['modules.v1'], url).href}" }`;
  return ['registry.terraform.io', 'registry.opentofu.org']
    .map((host) => `host "${host}" {\n  ${services}\n}\n`)
    .join('');
}
