import { generateKeyPairSync } from 'node:crypto';
import { calculateJwkThumbprint } from 'jose';
import { createSigner, generateSigner, publicJwk, signatureFile, verifySignature } from './signature';

const signer = generateSigner();
const jwk = publicJwk(signer.privateKey);
const otherJwk = publicJwk(generateSigner().privateKey);
const manifest = Buffer.from('{"a": 1}\n');
const signature = signatureFile(manifest, signer);

test('a signature holds for the exact bytes and the named key', () => {
  expect(verifySignature(manifest, signature, { keys: [otherJwk, jwk] })).toBe('valid');
  expect(verifySignature(Buffer.from('{"a": 1}'), signature, { keys: [jwk] })).toBe('invalid');
  expect(verifySignature(manifest, signature, { keys: [{ ...otherJwk, kid: jwk.kid }] })).toBe('invalid');
  expect(verifySignature(manifest, signature, { keys: [otherJwk] })).toBe('unknown_key');
  expect(verifySignature(manifest, Buffer.from('{"alg": "none"}'), { keys: [jwk] })).toBe('malformed');
});

test("a key's id is its RFC 7638 thumbprint", async () => {
  expect(signer.kid).toBe(await calculateJwkThumbprint(jwk));
});

test('another kind of key is refused', () => {
  expect(() => createSigner(generateKeyPairSync('ed448').privateKey)).toThrow('not an Ed25519 key');
});
