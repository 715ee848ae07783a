import { hashesToSend } from '@forkless/artifact';
import type { SigningKeys } from '@forkless/keys';
import { type BuildSpec, type BuildStage, type ModuleAddress, Refusal } from '@forkless/model';
import type { ModuleStore } from '@forkless/module-store';
import { type BuildRequest, type Patch, planBuild } from '@forkless/pipeline';
import type { Ending } from './attempts';
import type { StepThreads } from '../threads/step-threads';

export interface BuildTools {
  readonly modules: ModuleStore;
  readonly keys: SigningKeys;
  readonly threads: StepThreads;
  readonly signal: AbortSignal;
  readonly serverUrl: string;
  onStage(stage: BuildStage): void;
}

/** From a spec to a signed archive in the store. */
export async function runBuild(
  spec: BuildSpec,
  { modules, keys, threads, signal, serverUrl, onStage }: BuildTools,
): Promise<Ending> {
  const tenant = spec.organization?.id ?? null;
  const fetching = <T>(work: () => T): T => {
    signal.throwIfAborted();
    onStage('fetching');
    return work();
  };
  const fetch = (address: ModuleAddress, version: string) =>
    fetching(() => modules.packages.get(tenant, address, version));
  const source = await fetch(spec.module, spec.version);
  const request: BuildRequest = {
    ...spec,
    source,
    serverUrl,
    organization: spec.organization?.slug ?? null,
    modules: {
      fetch: ({ address }, version) => fetch(address, version),
      resolve: ({ address }, constraint, allowed) =>
        modules.ranges.resolve(tenant, address, constraint, allowed),
      remote: {
        locate: (text, provider) => modules.locate(spec.organization, text, provider),
        versions: (address) => modules.versions.list(tenant, address),
        fetch: async (remote) =>
          tenant ? fetching(() => modules.sourcePins.get(tenant, remote)) : undefined,
      },
    },
  };
  const patch: Patch = (input) => {
    onStage('patching');
    return threads.run('patch', input, signal);
  };
  const [{ root, context }, signer] = await Promise.all([planBuild(request, patch), keys.signer()]);
  const hashes = hashesToSend(source.files.values());
  const finished = await threads.run('finish', { root, context: { ...context, signer }, hashes }, signal);
  const { findings } = finished;
  if ('refusal' in finished)
    return { findings, refusal: new Refusal(finished.refusal.code, finished.refusal.message) };
  onStage('storing');
  const digest = await modules.blobs.put('archives', finished.archive);
  return { findings, archive: { digest, size: finished.archive.length } };
}
