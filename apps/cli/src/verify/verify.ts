import { type Result, toJson } from '../program/result';
import { inspect } from './inspect';
import type { Exceptions } from './inspected-call';
import { loadTrust, type TrustOptions } from './trust';
import { verdictOf } from './verdict';
import { verdictText } from './verdict-text';

export interface VerifyOptions extends TrustOptions, Exceptions {
  readonly format: 'text' | 'json' | 'sarif';
}

export async function verify(dir: string, options: VerifyOptions): Promise<Result> {
  const trust = await loadTrust(options);
  const verdict = verdictOf(await inspect(dir, trust, options));
  const json = options.format === 'sarif' ? (await import('./sarif')).toSarif(verdict) : verdict;
  return {
    json,
    text: options.format === 'text' ? verdictText(verdict, !trust.server) : toJson(json),
    failed: !verdict.ok,
  };
}
