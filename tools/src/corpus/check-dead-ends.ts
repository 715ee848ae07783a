import type { ResolvedPolicy } from '@forkless/model';
import type { Upstream } from '@forkless/upstream';
import { build } from './build-subject';
import type { Subjects } from './patched-module';
import type { Tally } from './tally';

/** Counts the checks that no input can satisfy. Where `fix` is on, each must be of a control that has no remedy. */
export async function checkDeadEnds(
  upstream: Upstream,
  subjects: Subjects,
  policy: ResolvedPolicy,
  tally: Tally,
) {
  // Only a control that has a remedy is ever marked `fix`.
  const fixed = new Set(policy.controls.filter(({ fix }) => fix).map(({ id }) => id));
  tally.count('dead ends', 0);
  tally.count('subjects with one', 0);
  for (const [name, version] of subjects) {
    const built = await build(upstream, name, version, policy).catch((error: unknown) =>
      tally.fault(`${name} ${version}: ${String(error)}`),
    );
    const deadEnds =
      built?.manifest.build.warnings.filter(({ code }) => code === 'control_unsatisfiable') ?? [];
    tally.count('dead ends', deadEnds.length);
    if (deadEnds.length > 0) tally.count('subjects with one');
    for (const { message } of deadEnds) {
      const id = /Control '(\w+)'/.exec(message)?.[1] ?? '';
      if (fixed.has(id)) tally.fault(`${name} ${version}: ${message}`);
      else if (fixed.size > 0) tally.count(`on ${id}, which has no remedy`);
    }
    // A preview also shows a dead end where the defaults fail and no curing input was found.
    for (const [id, { verdict }] of Object.entries(built?.report.outcomes ?? {})) {
      if (verdict !== 'dead_end') continue;
      tally.count('rows of a preview that read as one');
      if (fixed.has(id)) tally.fault(`${name} ${version}: the preview shows ${id} as a dead end`);
    }
  }
}
