import { posix } from 'node:path';
import { missingProviders, validationErrors, type Call, type ClientSetup } from './client-run';
import type { BuiltSubject } from './patched-module';
import type { Tally } from './tally';

/** A client's time grows faster than its configuration. */
const CALLS_PER_RUN = 40;

const nameOf = ({ subject, dir }: Call): string => `${subject.title} ${dir}`;

/** The directories that the error seems to name, and the rest; or else two halves. */
function split(calls: readonly Call[], error: string): Call[][] {
  const named = calls.filter(({ dir }) => error.includes(`/${posix.basename(dir)}/`));
  const first = named.length > 0 && named.length < calls.length ? named : calls.slice(0, calls.length / 2);
  return [first, calls.filter((call) => !first.includes(call))];
}

async function judge(setup: ClientSetup, calls: readonly Call[], tally: Tally): Promise<void> {
  const errors = await validationErrors(setup, calls, 'after');
  if (errors.length === 0) return tally.count(`directories valid under ${setup.client}`, calls.length);

  const [upstreamError] = await validationErrors(setup, calls, 'before');
  if (upstreamError === undefined) {
    for (const error of errors) tally.fault(`${setup.client}: ${error}`);
    tally.count(`directories in a run that fails under ${setup.client}`, calls.length);
  } else if (calls.length === 1) {
    tally.note(`${setup.client} refuses the upstream's ${calls.map(nameOf).join()} too: ${upstreamError}`);
    tally.count(`directories whose upstream fails under ${setup.client}`);
  } else {
    // An error of the upstream's could hide one of ours, so narrow it down.
    for (const part of split(calls, upstreamError)) await judge(setup, part, tally);
  }
}

/** Every root and submodule passes `validate` wherever the upstream's does. */
export async function checkValidate(
  setup: ClientSetup,
  subjects: readonly BuiltSubject[],
  tally: Tally,
): Promise<void> {
  const calls: Call[] = [];
  for (const subject of subjects) {
    const own = subject.dirs.map((dir) => ({ subject, dir }));
    const missing = await missingProviders(setup, own);
    own.forEach((call, index) => {
      if (!missing[index]?.length) return void calls.push(call);
      tally.note(`${setup.client} cannot validate ${nameOf(call)} without ${missing[index].join(', ')}`);
      tally.count(`directories that lack a provider under ${setup.client}`);
    });
  }
  for (let start = 0; start < calls.length; start += CALLS_PER_RUN) {
    console.log(`${setup.client} validate: ${start} of ${calls.length} directories done`);
    await judge(setup, calls.slice(start, start + CALLS_PER_RUN), tally);
  }
}
