import { posix } from 'node:path';
import type { PackageFile, PackageFiles } from '@forkless/engine';
import { type Manifest, MANIFEST_FILE, Refusal, SIGNATURE_FILE } from '@forkless/model';
import { fileHashes, sha256 } from './digest';
import { signatureFile, type Signer } from './signature';

/** A manifest before the hashes are in it. */
export type ManifestBody = Omit<Manifest, 'child_manifests' | 'files'>;

/** Each scoped manifest repeats the policy, so together they grow with a package's directories. */
const MAX_SCOPED_BYTES = 32 * 1024 * 1024;

const asFile = (content: Uint8Array): PackageFile => ({ content, executable: false });
const asJson = (manifest: Manifest): PackageFile =>
  asFile(Buffer.from(`${JSON.stringify(manifest, null, 2)}\n`));

/** An upstream must not be able to plant evidence, also where the client's disk ignores letter case. */
export function withoutManifests(files: PackageFiles): PackageFiles {
  const isEvidence = (step: string) => step === MANIFEST_FILE || step === SIGNATURE_FILE;
  return new Map([...files].filter(([path]) => !path.toLowerCase().split('/').some(isEvidence)));
}

/** Adds the manifests. The root one holds the hash of every other file, so one signature covers them all. */
export function sealPackage(
  served: PackageFiles,
  root: ManifestBody,
  scoped: Iterable<ManifestBody>,
  signer?: Signer,
): { files: PackageFiles; manifest: Manifest } {
  const files = new Map(served);
  const hashes = Object.entries(fileHashes(served));
  let bytes = 0;
  const children = Array.from(scoped, (body) => {
    const own = hashes.filter(([path]) => path.startsWith(`${body.scope_path}/`));
    const file = asJson({ ...body, child_manifests: [], files: Object.fromEntries(own) });
    if ((bytes += file.content.length) > MAX_SCOPED_BYTES) {
      throw new Refusal(
        'limit_exceeded',
        `The manifests of the module's directories are over the limit of ${MAX_SCOPED_BYTES / 2 ** 20} MB. Give the rules shorter parameters, or split the module.`,
      );
    }
    files.set(posix.join(body.scope_path, MANIFEST_FILE), file);
    return { scope_path: body.scope_path, sha256: sha256(file.content) };
  });
  const manifest = { ...root, child_manifests: children, files: fileHashes(files) };
  const file = asJson(manifest);
  files.set(MANIFEST_FILE, file);
  if (signer) files.set(SIGNATURE_FILE, asFile(signatureFile(file.content, signer)));
  return { files, manifest };
}
