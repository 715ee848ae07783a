export default async function globalTeardown() {
  for (const step of globalThis.forklessCleanUp?.reverse() ?? []) await step();
}
