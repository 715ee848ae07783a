import http, { type AgentOptions } from 'node:http';
import https from 'node:https';
import type { ProxySettings } from '@forkless/settings';

export interface Agents {
  readonly httpAgent: http.Agent;
  readonly httpsAgent: https.Agent;
}

/** Agents that choose the proxy or a direct connection for each request. A `lookup` applies to direct ones only. */
export async function openAgents(proxies: ProxySettings | undefined, options: AgentOptions): Promise<Agents> {
  const agents = { httpAgent: new http.Agent(options), httpsAgent: new https.Agent(options) };
  if (proxies) {
    const { divertToProxy } = await import('./proxy-agents');
    divertToProxy(agents.httpAgent, 'http:', proxies, options);
    divertToProxy(agents.httpsAgent, 'https:', proxies, options);
  }
  return agents;
}

/** For a library that calls `node:http` without an agent. `fetch` is not affected. */
export async function proxyDefaultAgents(proxies: ProxySettings | undefined): Promise<void> {
  if (!proxies) return;
  const { httpAgent, httpsAgent } = await openAgents(proxies, { timeout: 10_000 });
  http.globalAgent = httpAgent;
  https.globalAgent = httpsAgent;
}
