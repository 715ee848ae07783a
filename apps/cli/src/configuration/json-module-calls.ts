import { positionAt } from '@forkless/hcl';
import { isMap, isScalar, isSeq, parseDocument, type Scalar } from 'yaml';
import { CliError, messageOf } from '../errors';
import type { ModuleCall } from './module-calls';

interface Member {
  readonly key: Scalar;
  readonly value: unknown;
}

// In Terraform's JSON syntax, a list of objects may stand wherever an object does.
function membersOf(node: unknown): Member[] {
  if (isSeq(node)) return node.items.flatMap(membersOf);
  if (!isMap(node)) return [];
  return node.items.flatMap(({ key, value }) =>
    isScalar(key) && key.value !== '//' ? [{ key, value }] : [],
  );
}

export function jsonModuleCalls(text: string, file: string): ModuleCall[] {
  const json = text.replace(/^\uFEFF/, ' ');
  try {
    JSON.parse(json);
  } catch (error) {
    throw new CliError(`${file} is not valid JSON: ${messageOf(error)}`);
  }
  // JSON is YAML, and that parser keeps source ranges.
  return membersOf(parseDocument(json, { uniqueKeys: false }).contents)
    .filter(({ key }) => key.value === 'module')
    .flatMap(({ value }) => membersOf(value))
    .map(({ key, value }) => {
      const call = { name: String(key.value), line: positionAt(text, key.range?.[0] ?? 0).line };
      const source = membersOf(value).find((member) => member.key.value === 'source')?.value;
      if (!isScalar(source) || typeof source.value !== 'string' || !source.range) return call;
      return { ...call, source: { value: source.value, start: source.range[0], end: source.range[1] } };
    });
}
