import { BlockList, isIP } from 'node:net';

/** Without an IPv6 address's brackets, or the dot that may end a name. */
export const bareHost = ({ hostname }: URL): string => hostname.replace(/^\[|\]$|\.$/g, '');

const familyOf = (address: string) => (isIP(address) === 6 ? 'ipv6' : 'ipv4');
const bitsOf = (address: string): number => (isIP(address) === 6 ? 128 : 32);

export function isBadRange(entry: string): boolean {
  const [address = '', bits] = entry.split('/');
  if (bits === undefined || !isIP(address)) return false;
  return !/^\d+$/.test(bits) || Number(bits) > bitsOf(address);
}

function coversHost(pattern: string, host: string): boolean {
  const [address = '', bits = bitsOf(address)] = pattern.split('/');
  if (isIP(host)) {
    if (!isIP(address) || isBadRange(pattern)) return false;
    const range = new BlockList();
    range.addSubnet(address, Number(bits), familyOf(address));
    return range.check(host, familyOf(host));
  }
  return `.${host}`.endsWith(`.${pattern.replace(/^\*?\.|\.$/g, '')}`);
}

/** Whether an entry of NO_PROXY names the URL's host. No name is looked up, so a range covers only addresses. */
export function isExcepted(url: URL, entries: readonly string[]): boolean {
  const port = url.port || (url.protocol === 'https:' ? '443' : '80');
  return entries.some((entry) => {
    // A bare IPv6 address has colons of its own, and matches neither form.
    const [, pattern = entry, only = port] =
      /^\[(.*)\](?::(\d+))?$/.exec(entry) ?? /^([^:]*):(\d+)$/.exec(entry) ?? [];
    return only === port && (pattern === '*' || coversHost(pattern, bareHost(url)));
  });
}
