import { freePort, startDaemon, waitFor } from '@forkless/testing';

/** A server in a process of its own, as ours is. The script finds its port and argument in `process.argv`. */
async function startScript(script: string, argument = ''): Promise<string> {
  const port = await freePort();
  startDaemon(process.execPath, ['-e', script, String(port), argument]);
  const url = `http://127.0.0.1:${port}`;
  await waitFor(() => fetch(url, { method: 'HEAD' }));
  return url;
}

export const startStaticServer = (file: string): Promise<string> =>
  startScript(
    `const body = require('node:fs').readFileSync(process.argv[2]);
     require('node:http')
       .createServer((_, response) => response.writeHead(200, { 'content-length': body.length }).end(body))
       .listen(Number(process.argv[1]), '127.0.0.1');`,
    file,
  );

export const startEmptyFastify = (): Promise<string> =>
  startScript(
    `require('fastify')()
       .get('/', (_, reply) => { reply.send(); })
       .listen({ port: Number(process.argv[1]), host: '127.0.0.1' });`,
  );

/** Answers with the file as JSON, and does nothing else. */
export const startBareFastify = (file: string): Promise<string> =>
  startScript(
    `const body = require('node:fs').readFileSync(process.argv[2]);
     require('fastify')()
       .get('/', (_, reply) => { reply.header('content-type', 'application/json').send(body); })
       .listen({ port: Number(process.argv[1]), host: '127.0.0.1' });`,
    file,
  );
