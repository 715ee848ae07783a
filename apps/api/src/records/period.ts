// An id and its row's time come from two readings of perhaps two clocks.
const SLACK_MS = 5 * 60_000;

/** The lowest UUIDv7 of a millisecond. */
function firstIdAt(time: number): string {
  const hex = Math.max(0, time).toString(16).padStart(12, '0');
  return `${hex.slice(0, 8)}-${hex.slice(8)}-0000-0000-000000000000`;
}

interface PeriodFilter {
  createdAt: { gte?: Date; lte?: Date };
  id: { gte?: string; lt?: string };
}

/** The times decide. The ids say the same roughly, so that the index which orders a list also narrows it. */
export function within({ since, until }: { since?: string; until?: string }): PeriodFilter {
  const gte = since ? new Date(since) : undefined;
  const lte = until ? new Date(until) : undefined;
  return {
    createdAt: { gte, lte },
    id: { gte: gte && firstIdAt(gte.getTime() - SLACK_MS), lt: lte && firstIdAt(lte.getTime() + SLACK_MS) },
  };
}
