const SECONDS = { ns: 1e-9, us: 1e-6, µs: 1e-6, μs: 1e-6, ms: 1e-3, s: 1, m: 60, h: 3600 };
const TERM = new RegExp(`(\\d+(?:\\.\\d*)?|\\.\\d+)(${Object.keys(SECONDS).join('|')})`, 'gy');
const MAX_SECONDS = 2 ** 63 / 1e9;

export const A_DURATION = 'a duration, such as 90m, 2h or 1h30m';

/** Whether providers, which use Go's `time.ParseDuration`, read the text as a time to wait. */
export function isDuration(text: string): boolean {
  const unsigned = text.replace(/^\+/, '');
  const terms = [...unsigned.matchAll(TERM)];
  const seconds = terms.reduce(
    (sum, [, n, unit]) => sum + Number(n) * SECONDS[unit as keyof typeof SECONDS],
    0,
  );
  const isAllTerms = terms.length > 0 && terms.map(([term]) => term).join('') === unsigned;
  return unsigned === '0' || (isAllTerms && seconds < MAX_SECONDS);
}
