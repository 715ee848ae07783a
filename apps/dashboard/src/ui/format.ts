export function humanize(word: string): string {
  const text = word.replaceAll('_', ' ');
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export const formatNumber = (value: number) => value.toLocaleString('en-US');

export const plural = (count: number, noun: string) =>
  `${formatNumber(count)} ${noun}${count === 1 ? '' : 's'}`;

/** Empty for none. */
export const teamsInWords = (teams: readonly string[] = []) =>
  teams.length === 0 ? '' : `${teams.length === 1 ? 'team' : 'teams'} ${teams.join(', ')}`;

export const formatDuration = (milliseconds: number) =>
  milliseconds < 1000 ? `${Math.round(milliseconds)}\u00a0ms` : `${(milliseconds / 1000).toFixed(1)}\u00a0s`;

const DAY_MS = 86_400_000;

const UNITS = [
  ['year', 365 * DAY_MS],
  ['month', 30 * DAY_MS],
  ['day', DAY_MS],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const;

const relative = new Intl.RelativeTimeFormat('en');

const absolute = new Intl.DateTimeFormat('en', { dateStyle: 'medium', timeStyle: 'short', hourCycle: 'h23' });

/** What is recent or to come is told from now. The past is evidence, and gets its date. */
export function formatTime(time: string): string {
  const distance = Date.parse(time) - Date.now();
  if (distance < -DAY_MS) return absolute.format(new Date(time));
  const unit = UNITS.find(([, length]) => Math.abs(distance) >= length);
  return unit ? relative.format(Math.round(distance / unit[1]), unit[0]) : 'just now';
}

const dayName = new Intl.DateTimeFormat('en', { month: 'short', day: 'numeric', timeZone: 'UTC' });

export const formatDay = (date: string) => dayName.format(new Date(date));

export const daysFromNow = (days: number) => new Date(Date.now() + days * DAY_MS).toISOString();
