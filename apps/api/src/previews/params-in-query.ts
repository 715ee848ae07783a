import { builtInControls } from '@forkless/catalog';
import { controlParams } from '@forkless/engine';
import { paramFromText } from '@forkless/model';
import { quoted } from '@forkless/policy';
import { invalid } from '../core';

/** Reads each `CONTROL.NAME=VALUE`. Policy refuses what is unknown, or of the wrong type. */
export function paramsInQuery(given: string | string[] = []): Record<string, Record<string, unknown>> {
  const params = new Map<string, Record<string, unknown>>();
  for (const assignment of [given].flat()) {
    const [, written, name, text] = /^(\w+)\.(\w+)=(.*)$/s.exec(assignment) ?? [];
    if (written === undefined || name === undefined || text === undefined)
      throw invalid('param', `${quoted(assignment)} must be written as CONTROL.NAME=VALUE`);
    const id = written.toLowerCase();
    const earlier = params.get(id) ?? {};
    if (Object.hasOwn(earlier, name)) throw invalid('param', `${quoted(`${id}.${name}`)} is given twice`);
    const control = builtInControls().get(id);
    const type = (control && controlParams(control)[name]?.type) ?? 'string';
    params.set(id, { ...earlier, [name]: paramFromText(type, text) ?? text });
  }
  return Object.fromEntries(params);
}
