type Step = () => unknown;

// Jest's environment (tools/jest/environment.cjs) empties this after a suite's own afterAll hooks have run.
const holder = globalThis as { forklessCleanUp?: Step[] };

export function onCleanUp(step: Step): void {
  (holder.forklessCleanUp ??= []).push(step);
}

/** For scripts that use these helpers outside Jest. */
export async function cleanUp(): Promise<void> {
  for (const step of holder.forklessCleanUp?.splice(0).reverse() ?? []) await step();
}
