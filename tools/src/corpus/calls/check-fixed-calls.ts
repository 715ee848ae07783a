import { builtInControls } from '@forkless/catalog';
import type { ResolvedPolicy } from '@forkless/model';
import { writeFiles } from '@forkless/testing';
import { buildSubject } from '../build-subject';
import { MODES, policyOf } from '../modes';
import type { Tally } from '../tally';
import { CarelessCall, controlOf, readScripts } from './careless-call';
import { planErrors } from './plan';
import { type CallsRun, configuration, isOf, startPlanning, type Trial } from './trials';

/**
 * Plans the careless calls, untouched, under soc2 with `fix`. Only a control without a remedy may fail.
 * A failure hides what depends on its resource, so such controls are taken out until a plan passes.
 */
export async function checkFixedCalls({ upstream, subjects, client }: CallsRun, tally: Tally): Promise<void> {
  const soc2 = policyOf('soc2', MODES['block+fix']);
  const without = (ids: ReadonlySet<string>): ResolvedPolicy => ({
    ...soc2,
    controls: soc2.controls.filter(({ id }) => !ids.has(id)),
  });
  const scripts = readScripts();
  const trials: (Trial & { left: Set<string> })[] = [];
  for (const [name, version] of subjects) {
    const script = scripts[name];
    if (!script) continue;
    const subject = await buildSubject(upstream, name, version, soc2);
    trials.push({ name, version, call: new CarelessCall(script), subject, left: new Set() });
  }
  if (trials.length === 0) return tally.note('none of these subjects has a careless call');

  const root = await startPlanning(upstream, client, trials, ['after']);
  for (let errors = await planErrors(root); errors.length > 0; errors = await planErrors(root)) {
    const failures = errors.map((error) => ({
      ...error,
      id: controlOf(error.message),
      trial: trials.find((trial) => isOf(trial, error.file)),
    }));
    for (const { file, message, id, trial } of failures) {
      if (!id || !trial) return tally.fault(`${file}: ${message}`);
      if (builtInControls().get(id)?.remedy)
        tally.fault(`${trial.name} fails in spite of a remedy: ${message}`);
      else tally.count(`${trial.name}: violations of ${id}, which has no remedy`);
      trial.left.add(id);
    }
    for (const trial of trials) {
      trial.subject = await buildSubject(upstream, trial.name, trial.version, without(trial.left));
    }
    writeFiles(root.dir, configuration(trials, ['after']));
  }
  tally.count('calls that plan without those controls', trials.length);
}
