import { type ControlDefinition, controlParams, paramProblem } from '@forkless/engine';
import { didYouMean, quoted } from '../nearest';

/** What is wrong with giving this parameter to those of the controls that declare it. */
export function controlParamProblem(
  controls: readonly ControlDefinition[],
  name: string,
  value: unknown,
): string | undefined {
  const declared = controls.flatMap((control) =>
    Object.entries(controlParams(control)).map(([param, definition]) => ({
      id: control.id,
      param,
      definition,
    })),
  );
  const owners = declared.filter(({ param }) => param === name);
  if (owners.length === 0) {
    const [only, other] = controls;
    const subject =
      only && !other ? `The control '${only.id}' has no` : 'None of the selected controls has the';
    const names = declared.map(({ param }) => param);
    return `${subject} parameter ${quoted(name)}. ${didYouMean(name, names, 'Take it out.')}`;
  }
  for (const { id, definition } of owners) {
    const isBlank = typeof value === 'string' && value.trim() === '';
    const expected = paramProblem(definition, value) ?? (isBlank ? 'some text, or be left out' : undefined);
    if (expected) return `The parameter '${name}' of control '${id}' must be ${expected}.`;
  }
  return undefined;
}
