const directFetch = fetch;

const routedFetch: typeof fetch = async (input, init) => {
  const { fetchThroughProxy } = await import('./through-proxy');
  const url = new URL(input instanceof Request ? input.url : input);
  return fetchThroughProxy(url, init) ?? directFetch(input, init);
};

/** Node's `fetch` knows no proxy, and the API's client calls it by that name. Without a proxy, nothing is loaded. */
export function honourProxy(): void {
  const names = ['HTTPS_PROXY', 'https_proxy', 'HTTP_PROXY', 'http_proxy'];
  if (names.some((name) => process.env[name])) globalThis.fetch = routedFetch;
}
