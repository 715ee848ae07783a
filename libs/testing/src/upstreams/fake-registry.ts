import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer, type IncomingMessage, type OutgoingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { onCleanUp } from '../clean-up';
import { gitEnv, type GitUpstream, gitUpstream, type Modules } from './git-upstream';

/** `slow` holds each request until the fault is changed. `cut-off` ends a package's content halfway. */
type Fault = 'down' | 'slow' | 'rate-limit' | 'cut-off' | null;

export interface FakeRegistry extends Pick<GitUpstream, 'publish' | 'dir'> {
  readonly url: string;
  /** The same modules, as a git+http template. */
  readonly gitUrl: string;
  fault: Fault;
  /** Such as `GET /.well-known/terraform.json`. */
  readonly requests: string[];
  /** How many times a package's content was sent. */
  fetches(module?: string): number;
  stop(): Promise<void>;
}

interface Options {
  /** Every request must carry it, as a Bearer token or a Basic password. */
  readonly token?: string;
  readonly delivery?: 'tar' | 'zip' | 'git';
  readonly answer?: 'header' | 'json';
}

interface Answer {
  readonly status?: number;
  readonly headers?: OutgoingHttpHeaders;
  readonly body?: string | Buffer;
}

const ROUTE = /^\/(v1\/modules|files|git)\/([\w-]+\/[\w-]+\/\w+)\/([^?]+)/;
const json = (value: unknown): Answer => ({
  headers: { 'content-type': 'application/json' },
  body: JSON.stringify(value),
});

const asksForPack = (input: Buffer): boolean => input.includes('command=fetch') || input.includes('0009done');

function carries({ headers: { authorization = '' } }: IncomingMessage, token: string): boolean {
  const password = Buffer.from(authorization.replace('Basic ', ''), 'base64').toString().split(':')[1];
  return authorization === `Bearer ${token}` || password === token;
}

/** A module registry and git host on loopback. Like OpenTofu's registry, it minds the letter case of addresses. */
export async function fakeRegistry(modules: Modules = {}, options: Options = {}): Promise<FakeRegistry> {
  const { token, delivery = 'tar', answer = 'header' } = options;
  const repositories = gitUpstream(modules);
  const requests: string[] = [];
  const fetched: string[] = [];
  const held: (() => void)[] = [];
  let fault: Fault = null;

  function route(request: IncomingMessage, input: Buffer): Answer {
    if (token && !carries(request, token)) return { status: 401 };
    if (request.url === '/.well-known/terraform.json') return json({ 'modules.v1': '/v1/modules/' });
    const [, service, module = '', rest = ''] = ROUTE.exec(request.url ?? '') ?? [];
    const cwd = join(repositories.dir, module);
    if (!service || !existsSync(cwd)) return { status: 404 };
    const env = { ...gitEnv, GIT_PROTOCOL: request.headers['git-protocol']?.toString() };
    const git = (...args: string[]) =>
      execFileSync('git', args, { cwd, env, input: input.length ? input : undefined, maxBuffer: Infinity });
    if (service === 'git') {
      if (!['info/refs', 'git-upload-pack'].includes(rest)) return { status: 404 };
      const kind = rest === 'info/refs' ? 'advertisement' : 'result';
      if (asksForPack(input)) fetched.push(module);
      const body = git(
        'upload-pack',
        '--stateless-rpc',
        ...(kind === 'result' ? [] : ['--advertise-refs']),
        '.',
      );
      // Before version 2 of the protocol, the server first names the service.
      const intro =
        kind === 'advertisement' && !env.GIT_PROTOCOL ? '001e# service=git-upload-pack\n0000' : '';
      return {
        headers: { 'content-type': `application/x-git-upload-pack-${kind}` },
        body: Buffer.concat([Buffer.from(intro), body]),
      };
    }
    const tags = git('tag').toString().split('\n').filter(Boolean);
    if (rest === 'versions') return json({ modules: [{ versions: tags.map((version) => ({ version })) }] });
    const [tag = ''] = rest.split('/');
    if (!tags.includes(tag)) return { status: 404 };
    const format = delivery === 'zip' ? 'zip' : 'tar.gz';
    if (service === 'files') {
      fetched.push(module);
      return { body: git('archive', `--format=${format}`, tag) };
    }
    const location =
      delivery === 'git'
        ? `git::${url}/git/${module}?ref=${tag}`
        : `/files/${module}/${tag}/module.${format}`;
    return answer === 'json' ? json({ location }) : { status: 204, headers: { 'x-terraform-get': location } };
  }

  const server = createServer(async (request, response) => {
    requests.push(`${request.method} ${request.url}`);
    const sent = await buffer(request).catch(() => Buffer.alloc(0));
    const input = sent.length > 0 && request.headers['content-encoding'] === 'gzip' ? gunzipSync(sent) : sent;
    if (fault === 'slow') await new Promise<void>((resolve) => held.push(resolve));
    if (fault === 'down' || response.destroyed) return void response.destroy();
    if (fault === 'rate-limit') return void response.writeHead(429, { 'retry-after': '0' }).end();
    const { status = 200, headers, body = '' } = route(request, input);
    const bytes = Buffer.from(body);
    response.writeHead(status, { ...headers, ...(status !== 204 && { 'content-length': bytes.length }) });
    const isContent = request.url?.startsWith('/files/') || asksForPack(input);
    if (fault === 'cut-off' && isContent)
      response.write(bytes.subarray(0, bytes.length / 2), () => response.destroy());
    else response.end(bytes);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const stop = () => new Promise<void>((resolve) => server.close(() => resolve()).closeAllConnections());
  onCleanUp(stop);

  return {
    url,
    gitUrl: `git+${url}/git/{namespace}/{name}/{provider}`,
    dir: repositories.dir,
    publish: repositories.publish,
    requests,
    fetches: (module) => fetched.filter((name) => module === undefined || name === module).length,
    stop,
    get fault() {
      return fault;
    },
    set fault(next) {
      fault = next;
      if (next !== 'slow') for (const release of held.splice(0)) release();
    },
  };
}
