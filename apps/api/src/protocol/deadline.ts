import { Refusal } from '@forkless/contracts';

/** A client gives up on a registry request after 10 s, and then shows nothing of ours. */
export const CLIENT_PATIENCE_MS = 7000;

/** Refuses once the deadline passes. The work goes on, so that asking again finds it done. */
export async function beforeDeadline<T>(work: Promise<T>, deadline: number, module: string): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => {
    const message = `The upstream of ${module} is slow to answer. Forkless is still asking it, so try again shortly.`;
    timer = setTimeout(() => reject(new Refusal('timed_out', message)), Math.max(deadline - Date.now(), 500));
  });
  try {
    return await Promise.race([work, late]);
  } finally {
    clearTimeout(timer);
  }
}
