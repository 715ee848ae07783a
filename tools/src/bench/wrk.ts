import { existsSync } from 'node:fs';
import { aptInstall, brewInstall, condaInstall, findOnPath, install } from '@forkless/postgres';
import { installPath } from '@forkless/settings';
import { run, succeeded } from '@forkless/testing';

export const CONNECTIONS = 64;
const MS_PER: Record<string, number> = { us: 0.001, ms: 1, s: 1000 };

// A generator in Node would be slower than the empty route, and so flatter every ratio.
function wrkPath(): string {
  const prefix = installPath('.tools/wrk');
  const find = (): string | undefined => findOnPath('wrk') ?? [`${prefix}/bin/wrk`].find(existsSync);
  const ways = [condaInstall(prefix, ['wrk']), aptInstall('wrk'), brewInstall('wrk')];
  return find() ?? install({ what: 'wrk', ways, find, byHand: 'sudo apt-get install wrk' });
}

/** Requests a second, and the 99th percentile in milliseconds. Any failed request fails the run. */
export async function load(
  url: string,
  token: string,
  seconds: number,
): Promise<{ rate: number; p99: number }> {
  const flags = ['-t1', `-c${CONNECTIONS}`, `-d${seconds}s`, '--timeout=10s', '--latency'];
  const { stdout } = succeeded(await run(wrkPath(), [...flags, '-H', `Authorization: Bearer ${token}`, url]));
  if (/Non-2xx|Socket errors/.test(stdout)) throw new Error(`Requests to ${url} failed:\n${stdout}`);
  const [, p99, unit = ''] = /99%\s+([\d.]+)(\w+)/.exec(stdout) ?? [];
  return {
    rate: Number(/Requests\/sec:\s+(\S+)/.exec(stdout)?.[1]),
    p99: Number(p99) * (MS_PER[unit] ?? NaN),
  };
}
