import { builtInControls } from './built-in-controls';
import { caseResources, resourceHcl } from './case-hcl';
import { readControlFile, type CaseBody } from './control-file';

export interface ControlExample {
  readonly failing: string;
  readonly passing: string;
}

/** The control's first failing and passing case as HCL, with only the arguments that matter. */
export function controlExample(id: string): ControlExample | undefined {
  const check = builtInControls().has(id) ? readControlFile(id).checks[0] : undefined;
  const type = check?.resource[0];
  if (!check || !type) return undefined;
  const hcl = ([body = {}]: readonly CaseBody[]): string =>
    caseResources(type, 'example', body)
      .map((resource) => resourceHcl(resource))
      .join('\n');
  return { failing: hcl(check.fail), passing: hcl(check.pass) };
}
