import { sha256 } from '@forkless/artifact';
import { builtInControls, builtInFrameworks, providerSchemasDigest } from '@forkless/catalog';
import { ENGINE_VERSION } from '@forkless/engine';
import { type BuildSpec, moduleId, type ResolvedPolicy } from '@forkless/model';
import { canonicalJson } from '@forkless/pipeline';
import { FORKLESS_VERSION } from '@forkless/settings';

const policyDigests = new WeakMap<ResolvedPolicy, string>();

/** A policy holds its rules' definitions but only its controls' ids, so those are looked up. */
function policyDigest(policy: ResolvedPolicy): string {
  const known = policyDigests.get(policy);
  if (known) return known;
  const controls = policy.controls.map(({ id }) => builtInControls().get(id));
  const frameworks = policy.frameworks.map(({ label }) => builtInFrameworks().get(label));
  const generator = [FORKLESS_VERSION, ENGINE_VERSION, providerSchemasDigest()];
  const digest = sha256(canonicalJson(policy) + JSON.stringify([controls, frameworks, generator]));
  policyDigests.set(policy, digest);
  return digest;
}

/** Equal keys give equal bytes. `revision` stands for the upstreams, the pins and the signing key. */
export function buildKey(spec: BuildSpec, revision: string): string {
  const { module, version, organization, host, controlsUrl, policy } = spec;
  const inputs = [
    moduleId(module),
    version,
    organization?.id,
    organization?.slug,
    host,
    controlsUrl,
    revision,
  ];
  return sha256(JSON.stringify(inputs) + policyDigest(policy));
}
