import { createHash } from 'node:crypto';
import { builtInFrameworks } from '@forkless/catalog';
import { cleanUp } from '@forkless/testing';
import { buildSubject } from './build-subject';
import { ALL_CONTROLS, type ModeName, MODES, policyOf } from './modes';
import type { BuiltSubject, Subjects } from './patched-module';
import type { Tally } from './tally';
import { checkValidate, type ValidateRun } from './validate/check-validate';
import { CONFIGURATION } from './validate/module-tree';

interface FrameworksRun extends ValidateRun {
  readonly subjects: Subjects;
  readonly modes: readonly ModeName[];
}

function codeDigest({ after }: BuiltSubject): string {
  const hash = createHash('sha256');
  for (const [path, { content }] of after) if (CONFIGURATION.test(path)) hash.update(path).update(content);
  return hash.digest('hex');
}

/** No framework refuses a subject in any mode, and what it serves is valid. */
export async function checkFrameworks(run: FrameworksRun, tally: Tally): Promise<void> {
  // The build under all controls has the most dependencies, and so covers many others.
  const policies = [ALL_CONTROLS, ...builtInFrameworks().keys()].flatMap((framework) =>
    run.modes.map((mode) => ({ label: `${framework} ${mode}`, policy: policyOf(framework, MODES[mode]) })),
  );
  for (const [name, version] of run.subjects) {
    // Many frameworks ask the same of a module.
    const distinct = new Map<string, BuiltSubject>();
    for (const { label, policy } of policies) {
      try {
        const subject = await buildSubject(run.upstream, name, version, policy);
        distinct.set(codeDigest(subject), { ...subject, label });
        tally.count('builds');
      } catch (error) {
        tally.fault(`${name} ${version} under ${label}: ${String(error)}`);
      }
    }
    console.log(`${name}: ${distinct.size} of ${policies.length} builds differ`);
    if (run.clients.length > 0) await checkValidate(run, [...distinct.values()], tally).finally(cleanUp);
  }
}
