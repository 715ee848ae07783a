import type { ResolvedPolicy } from '@forkless/model';
import { buildSubject } from './build-subject';
import { checkFiles } from './check-files';
import { checkFormat } from './check-format';
import { checkLines } from './check-lines';
import type { BuiltSubject, Subjects } from './patched-module';
import type { Tally } from './tally';
import { checkValidate, type ValidateRun } from './validate/check-validate';

export interface SubjectsRun extends ValidateRun {
  readonly subjects: Subjects;
  readonly policy: ResolvedPolicy;
}

async function checkBuild(subject: BuiltSubject, tally: Tally): Promise<void> {
  const { build } = subject.manifest;
  const calls = [...build.vendored.flatMap((copy) => copy.calls), ...build.pinned_calls];
  await checkFiles(subject, new Set(calls.map(({ file }) => file)), tally);
  await checkFormat(subject, tally);
  for (const { dir, reason } of build.skipped) tally.note(`${subject.title} skips ${dir}: ${reason}`);
  for (const { source } of build.unpatched_calls) tally.note(`${subject.title} calls ${source} unpatched`);
  tally.count('subjects built');
  tally.count('directories patched', subject.dirs.length);
  tally.count('packages vendored', build.vendored.length);
}

export async function checkSubjects(run: SubjectsRun, tally: Tally): Promise<void> {
  if (run.policy.controls.length > 0) tally.count('controls at once', run.policy.controls.length);
  const built: BuiltSubject[] = [];
  for (const [name, version] of run.subjects) {
    try {
      const subject = await buildSubject(run.upstream, name, version, run.policy);
      await checkBuild(subject, tally);
      if (run.policy.controls.length > 0) checkLines(subject, tally);
      built.push(subject);
    } catch (error) {
      tally.fault(`${name} ${version}: ${String(error)}`);
    }
  }
  await checkValidate(run, built, tally);
}
