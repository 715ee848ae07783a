import dns, { type LookupAddress, type LookupOptions } from 'node:dns';
import { isIP } from 'node:net';
import { onCleanUp } from './clean-up';

type Done = (error: Error | null, found?: string | LookupAddress[], family?: number) => void;

/** Until the suite ends, this process resolves these names and no others. A name with no address gets no answer at all. */
export function localDns(names: Readonly<Record<string, readonly string[]>> = {}): void {
  const { lookup } = dns;
  const answer = (name: string, options: LookupOptions | Done, done = options as Done): void => {
    const found = (isIP(name) ? [name] : names[name])?.map((address) => ({ address, family: isIP(address) }));
    const [first] = found ?? [];
    if (!found) setImmediate(done, Object.assign(new Error(`${name} is unknown`), { code: 'ENOTFOUND' }));
    else if (first && (options as LookupOptions).all) setImmediate(done, null, found);
    else if (first) setImmediate(done, null, first.address, first.family);
  };
  dns.lookup = answer as unknown as typeof lookup;
  onCleanUp(() => (dns.lookup = lookup));
}
