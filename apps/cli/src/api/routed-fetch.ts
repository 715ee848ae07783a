const PROXY_VARIABLES = ['HTTPS_PROXY', 'https_proxy', 'HTTP_PROXY', 'http_proxy'];

/** Node's `fetch` knows no proxy. Without one, the code for it is not loaded. */
export async function routedFetch(url: string, init?: RequestInit): Promise<Response> {
  if (!PROXY_VARIABLES.some((name) => process.env[name])) return fetch(url, init);
  const { fetchThroughProxy } = await import('./through-proxy');
  return fetchThroughProxy(new URL(url), init) ?? fetch(url, init);
}
