import {
  DeleteObjectCommand,
  GetObjectCommand,
  NoSuchKey,
  PutObjectCommand,
  S3Client,
} from '@aws-sdk/client-s3';
import { openAgents } from '@forkless/service';
import type { ProxySettings } from '@forkless/settings';
import type { Backend } from './backend';

const TIME_LIMIT_MS = 30_000;

const isDenied = (error: unknown): boolean => (error as Error).name === 'AccessDenied';

export async function s3Backend(
  { bucket: Bucket, endpoint }: { bucket: string; endpoint?: string },
  proxy?: ProxySettings,
): Promise<Backend> {
  const agents =
    proxy && (await openAgents(proxy, { keepAlive: true, maxSockets: 50, timeout: TIME_LIMIT_MS }));
  const client = new S3Client({
    requestHandler: { connectionTimeout: 3000, ...agents },
    // Some proxies refuse `Expect: 100-continue`.
    ...(proxy && { expectContinueHeader: false }),
    // Compatible stores often have no region, no bucket subdomains and none of the newer checksums.
    ...(endpoint && {
      endpoint,
      region: process.env['AWS_REGION'] || 'us-east-1',
      forcePathStyle: true,
      requestChecksumCalculation: 'WHEN_REQUIRED',
      responseChecksumValidation: 'WHEN_REQUIRED',
    }),
  });
  const inTime = () => ({ abortSignal: AbortSignal.timeout(TIME_LIMIT_MS) });
  const get = async (Key: string) => {
    const { Body } = await client.send(new GetObjectCommand({ Bucket, Key }), inTime());
    return Body && Buffer.from(await Body.transformToByteArray());
  };
  const write = async (Key: string, Body: Uint8Array) => {
    await client.send(new PutObjectCommand({ Bucket, Key, Body }), inTime());
  };
  /** Throws unless an object that is known to exist can be read in the key's top folder. */
  const proveReadable = async (key: string) => {
    const marker = key.replace(/\/.*/, '/read-check');
    await get(marker).catch(async () => {
      await write(marker, Buffer.from('Forkless reads this to tell a missing object from a denied one.\n'));
      await get(marker);
    });
  };
  return {
    async read(key) {
      try {
        return await get(key);
      } catch (error) {
        // Without s3:ListBucket, S3 answers for a missing key just as for a forbidden one.
        if (isDenied(error)) await proveReadable(key);
        else if (!(error instanceof NoSuchKey)) throw error;
        return undefined;
      }
    },
    write,
    async delete(Key) {
      await client.send(new DeleteObjectCommand({ Bucket, Key }), inTime());
    },
  };
}
