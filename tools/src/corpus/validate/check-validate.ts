import type { Client } from '@forkless/testing';
import type { Upstream } from '@forkless/upstream';
import type { Tally } from '../tally';
import { type Call, callOfBuild, callsOf, type PatchedPackage, treeOf } from './calls';
import { ClientRun } from './client-run';
import { coveringCalls } from './covering-calls';
import type { ModuleTree } from './module-tree';
import { digestOf, Results } from './results';
import { sift } from './sift';

export interface ValidateRun {
  readonly upstream: Upstream;
  /** The first validates the examples too. */
  readonly clients: readonly Client[];
  /** Those that run once for all of a client's commands. */
  readonly providers: readonly string[];
  readonly cacheDir: string;
}

/** A client's time grows faster than its configuration. */
const CALLS_PER_RUN = 30;

/** One side's code, as one client judges it. */
class Side {
  readonly run: ClientRun;
  private readonly digests = new Map<Call, string>();

  constructor(
    readonly client: Client,
    providers: readonly string[],
    readonly tree: ModuleTree,
    private readonly results: Results,
  ) {
    this.run = new ClientRun(client, providers, tree);
  }

  digest(call: Call): string {
    const digest = this.digests.get(call) ?? digestOf(call, this.tree);
    this.digests.set(call, digest);
    return digest;
  }

  error(call: Call): string | undefined {
    return this.results.get(this.digest(call));
  }

  record(call: Call, error = ''): void {
    this.results.set(this.digest(call), error);
  }

  /** The calls that have no result yet, a run's worth at a time. */
  *batches(calls: readonly Call[]): Generator<Call[]> {
    const open = calls.filter((call) => this.error(call) === undefined);
    for (let start = 0; start < open.length; start += CALLS_PER_RUN) {
      console.log(`${this.client} validate: ${start} of ${open.length} directories done`);
      yield open.slice(start, start + CALLS_PER_RUN);
    }
  }
}

/** The calls that are valid upstream. An error of the upstream's could hide one of ours, so the others are set apart. */
async function validUpstream(side: Side, calls: readonly Call[], tally: Tally): Promise<Call[]> {
  const { client, tree, run } = side;
  for (const batch of side.batches(calls)) {
    // `init` is quick, so what it can find is found first.
    const unfit = await sift(batch, tree, (group) => run.initErrors(group));
    const fit = batch.filter((call) => !unfit.has(call));
    const invalid = await sift(fit, tree, (group) => run.errors(group));
    for (const call of batch) side.record(call, unfit.get(call) ?? invalid.get(call));
  }
  for (const call of calls) {
    const error = side.error(call);
    if (!error) continue;
    const provider = /provider (registry\.\S+) was not found/.exec(error)?.[1];
    tally.count(`${call.kind} ${provider ? 'that lack a provider' : 'whose upstream fails'} under ${client}`);
    if (provider) tally.note(`${client} cannot validate ${call.title} without ${provider}`);
    else tally.note(`${client} refuses the upstream's ${call.title} too: ${error.slice(0, 300)}`);
  }
  return calls.filter((call) => !side.error(call));
}

/** Each build's form of the calls, with code that several builds share taken once. */
function distinctCalls(side: Side, calls: readonly Call[], subjects: readonly PatchedPackage[]): Call[] {
  const own = subjects.flatMap((subject) =>
    subject.errorsOfFork ? callsOf(subject, side.tree, 'after') : [],
  );
  const all = calls.flatMap(
    (call) =>
      own.find(({ title, dir }) => title === call.title && side.tree.missingModules(dir).length === 0) ??
      subjects.flatMap((subject) => (subject.errorsOfFork ? [] : (callOfBuild(call, subject) ?? []))),
  );
  return [...new Map(all.map((call) => [side.digest(call), call])).values()];
}

/** A rule that carries a fork's own fault to a release is true to the fork. */
async function isForksFault(call: Call, subjects: readonly PatchedPackage[], tally: Tally): Promise<boolean> {
  const subject = subjects.find(({ title, dirs }) => dirs.some((dir) => call.title === `${title} ${dir}`));
  const errors = (await subject?.errorsOfFork?.(call.title.slice(subject.title.length + 1))) ?? [];
  if (errors.length > 0) tally.note(`The fork of ${call.title} fails too: ${errors.join(' ').slice(0, 300)}`);
  return errors.length > 0;
}

async function checkPatched(
  after: Side,
  calls: readonly Call[],
  subjects: readonly PatchedPackage[],
  upstream: Set<string>,
  tally: Tally,
) {
  const { client, tree, run } = after;
  const ofForks = new Set<Call>();
  // Every caller of a faulty directory gives its error.
  const faults = new Set<string>();
  for (const batch of after.batches(calls)) {
    const failed = await sift(batch, tree, (group) => run.errors(group));
    for (const call of batch) if (!failed.has(call)) after.record(call);
    for (const [call, error] of failed) {
      if (await isForksFault(call, subjects, tally)) {
        ofForks.add(call);
        tally.note(`Its rule gives: ${error.slice(0, 300)}`);
      } else faults.add(error);
    }
  }
  for (const error of faults) tally.fault(`${client}: ${error}`);
  for (const call of calls) {
    const valid = upstream.has(after.digest(call)) ? 'unchanged and valid' : 'patched and valid';
    const invalid = ofForks.has(call) ? 'whose fork fails too' : 'that fail';
    tally.count(`${call.kind} ${after.error(call) === '' ? valid : invalid} under ${client}`);
  }
}

/** Every root, submodule and example passes `validate` wherever the upstream's does. */
export async function checkValidate(
  { upstream, clients, providers, cacheDir }: ValidateRun,
  subjects: readonly PatchedPackage[],
  tally: Tally,
): Promise<void> {
  if (clients.length === 0) return;
  const unlabelled = [
    ...new Map(subjects.map(({ label: _, ...subject }) => [subject.title, subject])).values(),
  ];
  const [original, patched] = [
    await treeOf(upstream, unlabelled, 'source'),
    await treeOf(upstream, subjects, 'after'),
  ];
  const calls: Call[] = [];
  for (const call of unlabelled.flatMap((subject) => callsOf(subject, original))) {
    const [missing] = original.missingModules(call.dir);
    if (missing === undefined) calls.push(call);
    else {
      tally.note(`${call.title} cannot be validated without ${missing}`);
      tally.count(`${call.kind} that call a module outside the corpus`);
    }
  }
  await Promise.all(
    clients.map(async (client, index) => {
      // Most examples build a whole VPC, and so take most of the time.
      const chosen = index === 0 ? calls : calls.filter(({ kind }) => kind === 'modules');
      const results = new Results(cacheDir, client, providers);
      const before = new Side(client, providers, original, results);
      const after = new Side(client, providers, patched, results);
      const valid = await validUpstream(before, chosen, tally);
      const unchanged = new Set(valid.map((call) => before.digest(call)));
      const distinct = distinctCalls(after, valid, subjects);
      const covering = coveringCalls(distinct, patched);
      await checkPatched(after, covering, subjects, unchanged, tally);
      if (covering.length < distinct.length)
        tally.count(`calls that those cover under ${client}`, distinct.length - covering.length);
    }),
  );
}
