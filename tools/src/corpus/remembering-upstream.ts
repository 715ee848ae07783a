import { moduleId } from '@forkless/model';
import type { Upstream } from '@forkless/upstream';

function remembered<T>(answers: Map<string, T>, key: string, ask: () => T): T {
  const answer = answers.get(key) ?? ask();
  answers.set(key, answer);
  return answer;
}

/** Asks for each thing once: a run builds the same package many times. */
export function rememberingUpstream(upstream: Upstream): Upstream {
  const releases = new Map<string, ReturnType<Upstream['listVersions']>>();
  const packages = new Map<string, ReturnType<Upstream['fetchPackage']>>();
  return {
    listVersions: (address) => remembered(releases, moduleId(address), () => upstream.listVersions(address)),
    fetchPackage: (address, version) =>
      remembered(packages, `${moduleId(address)} ${version}`, () => upstream.fetchPackage(address, version)),
  };
}
