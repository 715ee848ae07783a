import { isDeepStrictEqual } from 'node:util';
import { builtInControls } from '@forkless/catalog';
import { localPolicy } from '@forkless/pipeline';
import { writeFiles } from '@forkless/testing';
import type { Upstream } from '@forkless/upstream';
import { buildSubject } from '../build-subject';
import type { BuiltSubject } from '../patched-module';
import type { Tally } from '../tally';
import { CarelessCall, readScripts } from './careless-call';
import { planErrors, plannedChanges } from './plan';
import { type CallsRun, configuration, isOf, moduleName, startPlanning, type Trial } from './trials';

const SIDES = ['before', 'after'] as const;

function build(upstream: Upstream, name: string, version: string, waivers: string[]): Promise<BuiltSubject> {
  const controls = [...builtInControls().values()]
    .filter(({ id, opt_in }) => !opt_in && !waivers.includes(id))
    .map(({ id }) => id);
  return buildSubject(upstream, name, version, localPolicy({ controls }));
}

/** The waivers that the manifest did not say would be needed. */
function unforetold({ call, subject }: Trial, waivers: readonly string[]): string[] {
  const warnings = subject.manifest.build.warnings.filter(({ code }) => code === 'control_unsatisfiable');
  return call.waivers.filter(
    (id) => !waivers.includes(id) && !warnings.some(({ message }) => message.includes(`'${id}'`)),
  );
}

/**
 * Calls modules carelessly under all controls, and does what the messages say until the plan passes.
 * That plan must then be the upstream's.
 */
export async function checkCalls({ upstream, subjects, client }: CallsRun, tally: Tally): Promise<void> {
  const scripts = readScripts();
  const trials: Trial[] = [];
  for (const [name, version] of subjects) {
    const script = scripts[name];
    if (!script) continue;
    const subject = await build(upstream, name, version, []);
    trials.push({ name, version, call: new CarelessCall(script), subject });
  }
  if (trials.length === 0) return tally.note('none of these subjects has a careless call');

  const root = await startPlanning(upstream, client, trials, SIDES);
  for (let errors = await planErrors(root); errors.length > 0; errors = await planErrors(root)) {
    console.log(`${client} plan: ${errors.length} errors`);
    const faults = errors
      .filter(({ file }) => !trials.some((trial) => isOf(trial, file)))
      .map(({ file, message }) => `${file}: ${message}`);
    for (const trial of trials) {
      const { name, version, call } = trial;
      const messages = errors.filter(({ file }) => isOf(trial, file)).map(({ message }) => message);
      if (messages.length === 0) continue;
      for (const message of messages.filter((text) => !call.startsWithCure(text))) {
        tally.fault(`${client}: ${name} is first told of an input that is no cure: ${message}`);
      }
      const { waivers } = call;
      faults.push(...call.follow(messages).map((message) => `${name} has no answer to: ${message}`));
      faults.push(...unforetold(trial, waivers).map((id) => `${name}'s manifest does not warn of '${id}'`));
      if (call.waivers.length > waivers.length)
        trial.subject = await build(upstream, name, version, call.waivers);
    }
    if (faults.length > 0) return faults.forEach((fault) => tally.fault(`${client}: ${fault}`));
    writeFiles(root.dir, configuration(trials, SIDES));
  }

  const changesIn = await plannedChanges(root);
  for (const trial of trials) {
    const { name, call } = trial;
    const [before, after] = SIDES.map((side) => changesIn(moduleName(trial, side)));
    if (!isDeepStrictEqual(before, after))
      tally.fault(`${client}: ${name} does not plan as its upstream does`);
    for (const answer of call.unasked) tally.fault(`${client}: ${name} was never asked for ${answer}`);
    const counts = {
      violations: call.violations,
      'controls that failed': call.failed.size,
      'failed plans': call.failedPlans,
      waivers: call.waivers.length,
      'changes compared with the upstream': after?.length ?? 0,
    };
    for (const [what, amount] of Object.entries(counts)) tally.count(`${name}: ${what}`, amount);
  }
}
