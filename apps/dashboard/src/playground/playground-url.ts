import type { RuleEntry } from '@forkless/model';
import { z } from 'zod';
import type { PreviewRequest } from '../preview/use-preview';

const paramsByRule = z.record(z.string(), z.record(z.string(), z.unknown()));

function parseParams(text: string): z.infer<typeof paramsByRule> | undefined {
  try {
    return paramsByRule.parse(JSON.parse(text || '{}'));
  } catch {
    return undefined;
  }
}

/** Reads `rules=a,b&params={"a":{...}}`. A link that was cut short keeps its rules, and is marked `damaged`. */
export function decodeEntries(search: { rules: string; params: string }): {
  entries: RuleEntry[];
  damaged: boolean;
} {
  const params = parseParams(search.params);
  const given = new Map(Object.entries(params ?? {}));
  const ids = new Set(
    search.rules
      .toLowerCase()
      .split(/[\s,]+/)
      .filter(Boolean),
  );
  return { entries: [...ids].map((rule) => ({ rule, params: given.get(rule) })), damaged: !params };
}

export function encodeEntries(entries: readonly RuleEntry[]): { rules: string; params: string } {
  const given = entries.flatMap(({ rule, params }) => (params ? [[rule, params] as const] : []));
  return {
    rules: entries.map(({ rule }) => rule).join(','),
    params: given.length > 0 ? JSON.stringify(Object.fromEntries(given)) : '',
  };
}

export type ControlChoice = Pick<PreviewRequest, 'mode' | 'fix' | 'controls' | 'params'>;
type ControlSearch = Record<'mode' | 'fix' | 'controls' | 'control_params', string>;

/** Single controls and their parameters are written as rules are. */
export function decodeControlChoice({ mode, fix, controls, control_params: params }: ControlSearch) {
  const { entries, damaged } = decodeEntries({ rules: controls, params });
  const given = entries.flatMap(({ rule, params }) => (params ? [[rule, params] as const] : []));
  const choice: ControlChoice = {
    mode: (mode || undefined) as ControlChoice['mode'],
    fix: fix ? fix === 'true' : undefined,
    controls: entries.length > 0 ? entries.map(({ rule }) => rule) : undefined,
    params: given.length > 0 ? Object.fromEntries(given) : undefined,
  };
  return { choice, damaged };
}

export function encodeControlChoice({ mode, fix, controls = [], params }: ControlChoice): ControlSearch {
  const encoded = encodeEntries(controls.map((id) => ({ rule: id, params: params?.[id] })));
  return {
    mode: mode ?? '',
    fix: String(fix ?? ''),
    controls: encoded.rules,
    control_params: encoded.params,
  };
}
