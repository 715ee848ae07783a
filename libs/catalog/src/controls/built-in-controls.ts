import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ControlDefinition } from '@forkless/engine';
import { installPath } from '@forkless/settings';
import { parse } from 'yaml';
import { z } from 'zod';
import { controlFileSchema, type ControlFile } from './control-file';

let files: ReadonlyMap<string, ControlFile> | undefined;
let definitions: ReadonlyMap<string, ControlDefinition> | undefined;

/** The built-in controls with their passing and failing cases, by id. */
export function controlFiles(): ReadonlyMap<string, ControlFile> {
  const dir = installPath('libs/catalog/data', 'controls');
  files ??= new Map(
    readdirSync(dir)
      .filter((name) => name.endsWith('.yaml'))
      .sort()
      .map((name) => readControlFile(join(dir, name)))
      .map((control) => [control.id, control]),
  );
  return files;
}

export function builtInControls(): ReadonlyMap<string, ControlDefinition> {
  definitions ??= new Map([...controlFiles()].map(([id, file]) => [id, withoutCases(file)]));
  return definitions;
}

function readControlFile(path: string): ControlFile {
  const parsed = controlFileSchema.safeParse(parse(readFileSync(path, 'utf8')));
  if (!parsed.success) throw new Error(`${path} is not a valid control:\n${z.prettifyError(parsed.error)}`);
  return parsed.data;
}

// Definitions go into the build key, which a new test case must not change.
function withoutCases(file: ControlFile): ControlDefinition {
  return { ...file, checks: file.checks.map(({ pass, fail, ...check }) => check) };
}
