import {
  DeleteObjectCommand,
  GetObjectCommand,
  NoSuchKey,
  PutObjectCommand,
  S3Client,
} from '@aws-sdk/client-s3';
import type { Backend } from './backend';

const TIME_LIMIT_MS = 30_000;

export function s3Backend({ bucket: Bucket, endpoint }: { bucket: string; endpoint?: string }): Backend {
  const client = new S3Client({
    requestHandler: { connectionTimeout: 3000 },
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
  return {
    async read(Key) {
      try {
        const { Body } = await client.send(new GetObjectCommand({ Bucket, Key }), inTime());
        return Body && Buffer.from(await Body.transformToByteArray());
      } catch (error) {
        if (error instanceof NoSuchKey) return undefined;
        throw error;
      }
    },
    async write(Key, Body) {
      await client.send(new PutObjectCommand({ Bucket, Key, Body }), inTime());
    },
    async delete(Key) {
      await client.send(new DeleteObjectCommand({ Bucket, Key }), inTime());
    },
  };
}
