import type { ParamDefinition } from '@forkless/engine';
import { paramFromText, someOf } from '@forkless/model';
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
  controls: readonly WithParams[] = [],
): Map<string, Record<string, unknown>> {
  const params = new Map<string, Record<string, unknown>>();
  for (const assignment of assignments) {
    const [, ruleName, name, text] = /^\s*(?:([^=.]+)\.)?([^=.\s]+)\s*=(.*)$/s.exec(assignment) ?? [];
    if (name === undefined || text === undefined) {
      throw new UsageError(`--param ${assignment}: write it as RULE.NAME=VALUE or CONTROL.NAME=VALUE.`);
    }
    // A bare name is a rule's if any has it, whatever parameters a framework's controls may gain.
    const isOfRule = !ruleName && rules.some((rule) => Object.hasOwn(rule.params, name));
    const { id, type } = ownerOf(ruleName?.toLowerCase(), name, isOfRule ? rules : [...rules, ...controls]);
    const given = params.get(id) ?? {};
    const earlier = Object.hasOwn(given, name) ? given[name] : undefined;
    const value = paramFromText(type, text);
    if (value === undefined) throw new UsageError(`${text} is not a JSON list. Write ["a","b"], or a,b.`);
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
      `Both ${owner.id} and ${other.id} have the parameter ${name}. Write --param ${owner.id}.${name}=VALUE.`,
    );
  }
  if (owner) return owner;
  const named = rules.find(({ id, aliases = [] }) => ruleName && [id, ...aliases].includes(ruleName));
  const alike = declared.filter(({ param }) => param === name);
  if (named && alike.length === 0) {
    const known = Object.keys(named.params).join(', ') || 'none';
    throw new UsageError(`${named.id} has no parameter ${name}. It has: ${known}.`);
  }
  const near = (alike.length > 0 ? alike : declared).map(({ id, param }) => `${id}.${param}`);
  const known = someOf(near, 10) || 'none';
  throw new UsageError(
    `None of the chosen rules and controls has the parameter ${ruleName ? `${ruleName}.` : ''}${name}. They have: ${known}.`,
  );
}
