import { resolve } from 'node:path';
import { providerSchemas } from '@forkless/catalog';
import type { ControlDefinition, ControlMode } from '@forkless/engine';
import { type Place, PlanAdvisor } from '@forkless/engine/plans';
import { pathFrom } from '../files/walk';
import type { CheckPolicy } from './policy';
import { judgeAll, type Status, type Subject } from './verdicts';

/** One control on one resource, as `--json` prints it. Paths are from the working directory. */
export interface CheckResult {
  readonly control: string;
  readonly address: string;
  readonly status: Status;
  readonly mode: ControlMode;
  readonly severity: ControlDefinition['severity'];
  /** The root's `module` block that leads to the resource, or the resource's own block. */
  readonly location?: Place | null;
  readonly message?: string;
  readonly inputs?: readonly string[];
  readonly change_at?: Place | null;
  readonly replaces?: boolean;
  readonly waiver?: { readonly id: string; readonly expires_at: string };
  readonly declared?: true;
}

export function resultsOf(subject: Subject, policy: CheckPolicy): CheckResult[] {
  const { dir, readModule } = subject.configuration;
  const advisor = new PlanAdvisor({ schemas: providerSchemas(), readModule });
  const paths = new Map<string, string>();
  const shown = (place: Place | undefined): Place | null => {
    if (!place) return null;
    const file = paths.get(place.file) ?? pathFrom('.', resolve(dir, place.file));
    paths.set(place.file, file);
    return { file, line: place.line };
  };

  const results: CheckResult[] = [];
  for (const { resource, verdicts } of judgeAll(subject, policy)) {
    for (const { applied, status, reason, waiver, declared } of verdicts) {
      const { control, settings } = applied;
      const { id, severity } = control;
      const result = { control: id, address: resource.address, status, mode: settings.mode, severity };
      if (status === 'pass') results.push(declared ? { ...result, declared } : result);
      else if (waiver) results.push({ ...result, waiver: { id: waiver.id, expires_at: waiver.expires_at } });
      else if (status === 'unknown')
        results.push({ ...result, location: shown(advisor.placeOf(resource)), message: reason });
      else {
        const { message, inputs, changeAt, replaces } = advisor.advise(resource, control, settings);
        results.push({
          ...result,
          location: shown(advisor.placeOf(resource)),
          message: reason ? `${message} ${reason}` : message,
          inputs,
          change_at: shown(changeAt),
          replaces,
        });
      }
    }
  }
  return results;
}
