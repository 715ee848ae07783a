import type { RuleEntry } from '@forkless/model';
import { z } from 'zod';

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
