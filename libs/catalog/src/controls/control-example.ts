import { controlFiles } from './built-in-controls';
import { caseResources, resourceHcl } from './case-hcl';
import type { CaseBody } from './control-file';

export interface ControlExample {
  readonly failing: string;
  readonly passing: string;
}

/** The control's first failing and passing case as HCL, with only the arguments that matter. */
export function controlExample(id: string): ControlExample | undefined {
  const check = controlFiles().get(id)?.checks[0];
  const type = check?.resource[0];
  if (!check || !type) return undefined;
  const hcl = ([body = {}]: readonly CaseBody[]): string =>
    caseResources(type, 'example', body)
      .map((resource) => resourceHcl(resource))
      .join('\n');
  return { failing: hcl(check.fail), passing: hcl(check.pass) };
}
