import { join } from 'node:path';
import { freePort } from '@forkless/postgres';
import { onCleanUp } from './clean-up';
import { CLOSED_URL } from './database';
import { tempDir, writeFiles } from './files';
import { startDaemon } from './run';
import { toolPath } from './tools';
import { waitFor } from './wait-for';

export async function startValkey(): Promise<{ url: string; stop(): Promise<unknown> }> {
  const port = await freePort();
  const valkey = startDaemon(
    toolPath('valkey-server'),
    ['--bind', '127.0.0.1', '--port', String(port), '--save', ''],
    {
      cwd: tempDir(),
    },
  );
  await waitFor(() => valkey.log().includes('Ready to accept connections'));
  return { url: `redis://127.0.0.1:${port}`, stop: () => valkey.stop() };
}

/** A real S3-compatible store with one bucket, and the variables that point Forkless at it. */
export async function startSeaweed(): Promise<{ env: Record<string, string>; stop(): Promise<unknown> }> {
  const credentials = { accessKeyId: 'forkless', secretAccessKey: 'forkless-secret' };
  const identity = {
    name: 'forkless',
    credentials: [{ accessKey: credentials.accessKeyId, secretKey: credentials.secretAccessKey }],
    actions: ['Admin', 'Read', 'Write', 'List'],
  };
  const dir = writeFiles(tempDir(), { 's3.json': JSON.stringify({ identities: [identity] }) });
  const s3Port = await freePort();
  const ports = [`-s3.port=${s3Port}`];
  for (const name of ['master.port', 'volume.port', 'filer.port']) ports.push(`-${name}=${await freePort()}`);
  for (const part of ['master', 'volume', 'filer', 's3'])
    ports.push(`-${part}.port.grpc=${await freePort()}`);
  const weed = startDaemon(
    toolPath('weed'),
    [
      'server',
      `-dir=${dir}`,
      '-ip=127.0.0.1',
      '-ip.bind=127.0.0.1',
      '-master.telemetry=false',
      '-master.peers=none',
      '-master.volumeSizeLimitMB=64',
      '-volume.minFreeSpace=0',
      '-s3',
      '-s3.port.iceberg=0',
      `-s3.config=${join(dir, 's3.json')}`,
      ...ports,
    ],
    { cwd: dir },
  );
  // It takes many seconds over an orderly stop, and holds nothing worth keeping.
  const stop = (): Promise<unknown> => weed.stop('SIGKILL');
  onCleanUp(stop);

  const { CreateBucketCommand, PutObjectCommand, S3Client } = await import('@aws-sdk/client-s3');
  const endpoint = `http://127.0.0.1:${s3Port}`;
  const s3 = new S3Client({
    endpoint,
    credentials,
    region: 'us-east-1',
    forcePathStyle: true,
    maxAttempts: 1,
  });
  await waitFor(() => s3.send(new CreateBucketCommand({ Bucket: 'forkless' })));
  await waitFor(() => s3.send(new PutObjectCommand({ Bucket: 'forkless', Key: 'ready', Body: 'ready' })));
  s3.destroy();
  const env = {
    FORKLESS_S3_BUCKET: 'forkless',
    FORKLESS_S3_ENDPOINT: endpoint,
    AWS_REGION: 'us-east-1',
    AWS_ACCESS_KEY_ID: credentials.accessKeyId,
    AWS_SECRET_ACCESS_KEY: credentials.secretAccessKey,
    AWS_EC2_METADATA_DISABLED: 'true',
  };
  return { env, stop };
}

/** A stand-in for AWS that takes a real apply. Gives its URL. */
export async function startMoto(settings: Readonly<Record<string, string>> = {}): Promise<string> {
  const port = await freePort();
  const moto = startDaemon(toolPath('moto_server'), ['--host', '127.0.0.1', '--port', String(port)], {
    cwd: tempDir(),
    env: {
      MOTO_EC2_LOAD_DEFAULT_AMIS: 'false',
      // Its Lambda makes an AWS client of its own, which must look for no real account.
      AWS_ACCESS_KEY_ID: 'test',
      AWS_SECRET_ACCESS_KEY: 'test',
      AWS_EC2_METADATA_DISABLED: 'true',
      HTTP_PROXY: CLOSED_URL,
      HTTPS_PROXY: CLOSED_URL,
      ...settings,
    },
  });
  await waitFor(() => moto.log().includes('Running on'));
  return `http://127.0.0.1:${port}`;
}
