// Later years take more than four digits, which neither RFC 3339 nor the database accepts.
const YEAR_10000 = Date.UTC(10_000, 0);

/** The newest of a package's times, in ISO 8601. One that no date can hold does not count. */
export function packageDate(milliseconds: readonly number[]): string {
  const newest = milliseconds.reduce((most, time) => (time > most && time < YEAR_10000 ? time : most), 0);
  return new Date(newest).toISOString();
}
