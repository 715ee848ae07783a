import { createPrivateKey } from 'node:crypto';
import { gunzipSync } from 'node:zlib';
import { createSigner, packArchive, sha256 } from '@forkless/artifact';
import { builtInControls, builtInFrameworks, providerSchemasDigest } from '@forkless/catalog';
import { parseAddress } from '@forkless/model';
import { buildPackage, canonicalJson, upstreamModules } from '@forkless/pipeline';
import { FORKLESS_VERSION } from '@forkless/settings';
import type { GoldenCase } from './cases';
import { fixture, fixtureRegistry, packageOf } from './packages';

export interface Digests {
  /** Of all that a build's key holds beside ENGINE_VERSION. Equal inputs must give an equal archive. */
  readonly inputs: string;
  /** Of the tar inside the gzip, since each version of zlib may compress it in another way. */
  readonly archive: string;
}

// The PKCS #8 header of an Ed25519 key, and then a seed that is no secret.
const KEY = Buffer.concat([Buffer.from('302e020100300506032b657004220420', 'hex'), Buffer.alloc(32, 1)]);
const signer = createSigner(createPrivateKey({ key: KEY, format: 'der', type: 'pkcs8' }));

export async function buildCase({ texts, policy }: GoldenCase): Promise<Digests> {
  const files = texts();
  const source = packageOf(files);
  const request = {
    module: parseAddress('Acme/shop/aws'),
    version: '1.2.3',
    policy: policy(),
    organization: 'acme',
    host: 'acme.forkless.example',
    controlsUrl: 'https://forkless.example/controls',
  };
  const built = await buildPackage({ ...request, source, signer, modules: upstreamModules(fixtureRegistry) });
  if (!built.ok) throw built.refusal;

  const inputs = [
    request,
    { ...source, files },
    fixture('registry'),
    request.policy.controls.map(({ id }) => builtInControls().get(id)),
    request.policy.frameworks.map(({ label }) => builtInFrameworks().get(label)),
    providerSchemasDigest(),
    FORKLESS_VERSION,
  ];
  return {
    inputs: sha256(canonicalJson(inputs)).slice(0, 16),
    archive: sha256(gunzipSync(packArchive(built.files))),
  };
}
