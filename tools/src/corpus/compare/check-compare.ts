import type { Upstream } from '@forkless/upstream';
import type { Subjects } from '../patched-module';
import type { Tally } from '../tally';
import { examplesOf } from './examples';
import { Planner } from './planner';

export async function checkCompare(upstream: Upstream, subjects: Subjects, keepDir: string, tally: Tally) {
  const planner = new Planner(upstream, keepDir);
  for (const example of examplesOf(subjects)) {
    await planner.plan(example).catch((error: unknown) => {
      tally.fault(`${example.name} does not plan: ${String(error).slice(-1200)}`);
    });
  }
}
