import { join } from 'node:path';
import { sha256 } from '@forkless/artifact';
import { Refusal } from '@forkless/model';
import { isOutOfSpace, ProxyError } from '@forkless/service';
import type { Settings } from '@forkless/settings';
import type { Backend } from './backend';
import { diskBackend } from './disk-backend';

/** Archives can be built again. Packages are upstream content as it was pinned, and may exist nowhere else. */
export type BlobKind = 'archives' | 'packages';

/** Blobs by their SHA-256. A fault of the store is thrown as a temporary Refusal. */
export class BlobStore {
  constructor(private readonly backend: Promise<Backend>) {}

  async put(kind: BlobKind, bytes: Uint8Array): Promise<string> {
    const digest = sha256(bytes);
    // An archive that a power cut spoils fails its digest, and is built again. So no client waits for the disk.
    const options = { mustOutlastCrash: kind !== 'archives' };
    await this.use('write to', (backend) => backend.write(keyOf(kind, digest), bytes, options));
    return digest;
  }

  /** Undefined for a blob that is missing or corrupt. */
  async get(kind: BlobKind, digest: string): Promise<Buffer | undefined> {
    const bytes = await this.use('read from', (backend) => backend.read(keyOf(kind, digest)));
    return bytes && sha256(bytes) === digest ? bytes : undefined;
  }

  delete(kind: BlobKind, digest: string): Promise<void> {
    return this.use('delete from', (backend) => backend.delete(keyOf(kind, digest)));
  }

  private use<T>(verb: string, action: (backend: Backend) => Promise<T>): Promise<T> {
    return this.backend.then(action).catch((cause: NodeJS.ErrnoException) => {
      const [why, cure = 'Try again, and tell its operator if this lasts.'] = explain(cause);
      throw new Refusal(
        'store_unavailable',
        `Forkless could not ${verb} its archive store (${why}). ${cure}`,
        { cause },
      );
    });
  }
}

function explain(cause: NodeJS.ErrnoException): [why: string, cure?: string] {
  if (cause instanceof ProxyError) return [cause.message, cause.cure];
  if (cause.name === 'AccessDenied') {
    return [
      cause.name,
      "Its operator must allow it s3:GetObject, s3:PutObject and s3:DeleteObject on the bucket's objects.",
    ];
  }
  return [isOutOfSpace(cause) ? 'it is full' : (cause.code ?? cause.name)];
}

const keyOf = (kind: BlobKind, digest: string): string => `${kind}/${digest.slice(0, 2)}/${digest}.tar.gz`;

export function openBlobStore({ s3, dataDir, proxy }: Pick<Settings, 's3' | 'dataDir' | 'proxy'>): BlobStore {
  // The S3 client takes tens of megabytes, so it is loaded only where it is used.
  return new BlobStore(
    s3
      ? import('./s3-backend').then(({ s3Backend }) => s3Backend(s3, proxy))
      : Promise.resolve(diskBackend(join(dataDir, 'blobs'))),
  );
}
