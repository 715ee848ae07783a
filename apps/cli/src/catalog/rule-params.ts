import type { ParamDefinition } from '@forkless/engine';
import { UsageError } from '../errors';

interface WithParams {
  readonly id: string;
  readonly aliases?: readonly string[];
  readonly params: Readonly<Record<string, ParamDefinition>>;
}

/** Each rule's or control's parameters, from `--param [ID.]NAME=VALUE`. The declared type says how to read a value. */
export function readParams(
  assignments: readonly string[],
  rules: readonly WithParams[],
): Map<string, Record<string, unknown>> {
  const params = new Map<string, Record<string, unknown>>();
  for (const assignment of assignments) {
    const [, ruleName, name, text] = /^\s*(?:([^=.]+)\.)?([^=.\s]+)\s*=(.*)$/s.exec(assignment) ?? [];
    if (name === undefined || text === undefined) {
      throw new UsageError(`--param ${assignment}: write it as RULE.NAME=VALUE.`);
    }
    const { id, type } = ownerOf(ruleName?.toLowerCase(), name, rules);
    const given = params.get(id) ?? {};
    const earlier = Object.hasOwn(given, name) ? given[name] : undefined;
    const value = type.startsWith('list(') ? listOf(type.slice(5, -1), text) : scalarOf(type, text);
    if (earlier !== undefined && !Array.isArray(earlier)) {
      throw new UsageError(`--param ${id}.${name} is given twice. Keep one.`);
    }
    params.set(id, { ...given, [name]: earlier ? [earlier, value].flat() : value });
  }
  return params;
}

function ownerOf(
  ruleName: string | undefined,
  name: string,
  rules: readonly WithParams[],
): { id: string; type: string } {
  const declared = rules.flatMap(({ id, aliases = [], params }) =>
    Object.entries(params).map(([param, { type }]) => ({ id, names: [id, ...aliases], param, type })),
  );
  const [owner, other] = declared.filter(
    ({ names, param }) => param === name && (!ruleName || names.includes(ruleName)),
  );
  if (owner && other) {
    throw new UsageError(
      `Both ${owner.id} and ${other.id} have the parameter ${name}. Write --param RULE.${name}=VALUE.`,
    );
  }
  if (owner) return owner;
  const known = declared.map(({ id, param }) => `${id}.${param}`).join(', ') || 'none';
  throw new UsageError(
    `None of the chosen rules has the parameter ${ruleName ? `${ruleName}.` : ''}${name}. They have: ${known}.`,
  );
}

function listOf(itemType: string, text: string): unknown {
  if (!text.trimStart().startsWith('[')) {
    return text.split(',').flatMap((item) => (item.trim() ? [scalarOf(itemType, item.trim())] : []));
  }
  try {
    return JSON.parse(text);
  } catch {
    throw new UsageError(`${text} is not a JSON list. Write ["a","b"], or a,b.`);
  }
}

// What does not fit its type stays text, and the engine says what it expected.
function scalarOf(type: string, text: string): unknown {
  if (type === 'number' && /^-?\d+(\.\d+)?$/.test(text.trim())) return Number(text);
  if (type === 'bool' && /^(true|false)$/i.test(text.trim())) return text.trim().toLowerCase() === 'true';
  return text;
}
