import type { ControlCatalog, ControlChoice } from '../model';
import { quoted, unknownName } from '../nearest';
import { PolicyRefusal } from '../refusal';
import { controlParamProblem } from './check-params';

/** `ids` are the controls of the build. */
export function assertChoice(
  { controls: known }: ControlCatalog,
  choice: ControlChoice,
  ids: readonly string[],
): void {
  const find = (id: string, field: string) => {
    const control = known.get(id);
    if (!control) throw new PolicyRefusal('invalid_request', unknownName('control', id, known.keys()), field);
    return control;
  };
  for (const id of choice.controls ?? []) find(id, 'controls');
  for (const [id, params] of Object.entries(choice.params ?? {})) {
    const control = find(id, 'params');
    const problem = ids.includes(id)
      ? Object.entries(params)
          .map(([name, value]) => controlParamProblem([control], name, value))
          .find(Boolean)
      : `The control ${quoted(id)} is given parameters, but is not chosen. Add it, or a framework that has it.`;
    if (problem) throw new PolicyRefusal('invalid_request', problem, 'params');
  }
}
