import {
  createHash,
  createPrivateKey,
  createPublicKey,
  generateKeyPairSync,
  type KeyObject,
  sign,
  verify,
} from 'node:crypto';
import { type Jwk, type Jwks, signatureSchema } from '@forkless/model';

/** Plain data, so that it can be sent to a thread. */
export interface Signer {
  readonly kid: string;
  readonly privateKey: KeyObject;
}

/** From a public or private key. The id is the key's RFC 7638 thumbprint. */
export function publicJwk(key: string | KeyObject): Jwk {
  const isPublic = typeof key !== 'string' && key.type === 'public';
  const { crv, x } = (isPublic ? key : createPublicKey(key)).export({ format: 'jwk' });
  if (crv !== 'Ed25519' || !x) throw new Error('it is not an Ed25519 key');
  const kid = createHash('sha256')
    .update(JSON.stringify({ crv, kty: 'OKP', x }))
    .digest('base64url');
  return { kty: 'OKP', crv, x, kid, use: 'sig' };
}

export function createSigner(key: string | KeyObject): Signer {
  const privateKey = typeof key === 'string' ? createPrivateKey(key) : key;
  return { kid: publicJwk(privateKey).kid, privateKey };
}

export const generateSigner = (): Signer => createSigner(generateKeyPairSync('ed25519').privateKey);

export function signatureFile(manifest: Uint8Array, { kid, privateKey }: Signer): Buffer {
  const signature = sign(null, manifest, privateKey).toString('base64');
  return Buffer.from(`${JSON.stringify({ kid, alg: 'Ed25519', signature }, null, 2)}\n`);
}

export function verifySignature(
  manifest: Uint8Array,
  signatureBytes: Uint8Array,
  { keys }: Jwks,
): 'valid' | 'malformed' | 'unknown_key' | 'invalid' {
  try {
    const { kid, signature } = signatureSchema.parse(JSON.parse(new TextDecoder().decode(signatureBytes)));
    const key = keys.find((candidate) => candidate.kid === kid);
    if (!key) return 'unknown_key';
    return verify(null, manifest, { key, format: 'jwk' }, Buffer.from(signature, 'base64'))
      ? 'valid'
      : 'invalid';
  } catch {
    return 'malformed';
  }
}
