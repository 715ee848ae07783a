import {
  type ControlDefinition,
  type FieldProblem,
  isListedIn,
  isNewOnly,
  remedyWrites,
} from '@forkless/engine';
import { builtInControls } from './built-in-controls';

/** The provider's schema does not say which arguments force a replacement, but the built-in controls know some. */
export function replacingEdits(control: ControlDefinition): FieldProblem[] {
  const builtIn = [...builtInControls().values()];
  return remedyWrites(control)
    .filter(
      (write) => !isNewOnly(control, write) && builtIn.some(({ replaces }) => isListedIn(replaces, write)),
    )
    .map(({ index, type, path }) => ({
      path: ['remedy', 'edits', index],
      message: `Changing ${path} replaces a live ${type}. Add \`replaces: { ${type}: [${path}] }\`, so that only new ones get it.`,
    }));
}
