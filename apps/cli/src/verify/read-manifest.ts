import { lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256, verifySignature } from '@forkless/artifact';
import { type Jwks, type Manifest, MANIFEST_FILE, manifestSchema, SIGNATURE_FILE } from '@forkless/model';
import { type Finding, REFRESH } from './findings';

const MAX_BYTES = 64 * 1024 * 1024;

const signatureFaults = {
  missing: 'The manifest has no signature beside it.',
  malformed: "The manifest's signature file is damaged.",
  unknown_key:
    'The manifest was signed by an unknown key. After a key rotation, --key needs the new jwks.json.',
  invalid: 'The manifest does not match its signature: it was changed or forged.',
};

export type ManifestRead = { manifest: Manifest; digest: string } | { finding: Finding };

/** Undefined when the package has no manifest. With `keys`, nothing in it is believed before its signature holds. */
export function readManifest(root: string, keys?: Jwks): ManifestRead | undefined {
  const bytes = regularFile(join(root, MANIFEST_FILE));
  if (!bytes) return undefined;
  const bad = (cause: string): ManifestRead => ({
    finding: { code: 'bad_signature', path: MANIFEST_FILE, message: `${cause} ${REFRESH}` },
  });
  if (keys) {
    const signature = regularFile(join(root, SIGNATURE_FILE));
    const verdict = signature ? verifySignature(bytes, signature, keys) : 'missing';
    if (verdict !== 'valid') return bad(signatureFaults[verdict]);
  }
  try {
    const manifest: unknown = JSON.parse(bytes.toString());
    // Only checked: the copy that zod gives would lack the hash of a file named __proto__.
    manifestSchema.parse(manifest);
    return { manifest: manifest as Manifest, digest: sha256(bytes) };
  } catch {
    return bad('The manifest is damaged, or from a later Forkless than this command.');
  }
}

function regularFile(path: string): Buffer | undefined {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return stats?.isFile() && stats.size <= MAX_BYTES ? readFileSync(path) : undefined;
}
