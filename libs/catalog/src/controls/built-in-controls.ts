import { readFileSync } from 'node:fs';
import type { ControlDefinition } from '@forkless/engine';
import { installPath } from '@forkless/settings';

/** `npm run docs` compiles the YAML files into this, which loads in milliseconds where they take most of a second. */
export const COMPILED_CONTROLS = 'libs/catalog/data/controls.generated.json';

let definitions: ReadonlyMap<string, ControlDefinition> | undefined;

export function builtInControls(): ReadonlyMap<string, ControlDefinition> {
  if (definitions) return definitions;
  const controls = JSON.parse(readFileSync(installPath(COMPILED_CONTROLS), 'utf8')) as ControlDefinition[];
  definitions = new Map(controls.map((control) => [control.id, control]));
  return definitions;
}
