import { setTimeout } from 'node:timers/promises';

/** Polls until the check gives something truthy. A check that throws counts as not yet. */
export async function waitFor<T>(check: () => T | Promise<T>, limitMs = 90_000): Promise<NonNullable<T>> {
  const deadline = Date.now() + limitMs;
  let cause: unknown;
  do {
    try {
      const result = await check();
      if (result) return result;
    } catch (error) {
      cause = error;
    }
    await setTimeout(50);
  } while (Date.now() < deadline);
  throw new Error(`Gave up waiting for ${check.toString()}`, { cause });
}
