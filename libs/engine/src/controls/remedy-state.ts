import { isSwitchedOn } from '../rules/compile-rule';
import { ANY_BLOCK } from '../rules/placeholders';
import type { ControlDefinition } from './control-definition';
import type { ControlSettings } from './control-settings';
import { remedyUse } from './fix/subject';

/** Whether a remedy would run under these settings, on whatever module. A parameter can switch all its edits off. */
export function remedyState(control: ControlDefinition, settings: ControlSettings) {
  const use = remedyUse(control, settings);
  if (!use || use.missing.length > 0) return { runs: false, missing: use?.missing ?? [] };
  const scope = { definitions: use.remedy.params, params: use.params, block: ANY_BLOCK };
  return { runs: use.remedy.edits.some((edit) => isSwitchedOn(edit, scope)), missing: [] };
}
