import { builtInFrameworks } from '@forkless/catalog';
import type { Upstream } from '@forkless/upstream';
import { build } from './build-subject';
import { type Mode, policyOf } from './modes';
import type { Subjects } from './patched-module';
import type { Tally } from './tally';

/** No framework refuses a subject. */
export async function checkFrameworks(upstream: Upstream, subjects: Subjects, mode: Mode, tally: Tally) {
  for (const label of builtInFrameworks().keys()) {
    const policy = policyOf(label, mode);
    tally.count('frameworks');
    for (const [name, version] of subjects) {
      try {
        await build(upstream, name, version, policy);
        tally.count('builds');
      } catch (error) {
        tally.fault(`${name} ${version} under ${label}: ${String(error)}`);
      }
    }
  }
}
