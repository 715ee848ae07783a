import type { CaseBody } from './control-file';

/** Rewrites what a case would spell as a literal or a static block. */
export interface CaseStyle {
  value?(code: string): string;
  blocks?(name: string, bodies: readonly CaseBody[]): string[] | undefined;
}

export interface CaseResource {
  readonly type: string;
  readonly name: string;
  readonly body: CaseBody;
}

export function isBody(value: unknown): value is CaseBody {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !('$json' in value);
}

/** The checked resource, then its companions. In a companion, `$self` stands for the checked resource. */
export function caseResources(type: string, name: string, body: CaseBody): CaseResource[] {
  const entries = Object.entries(body);
  const own = Object.fromEntries(entries.filter(([key]) => !key.startsWith('aws_')));
  const companions = entries.flatMap(([key, value]) => {
    if (!key.startsWith('aws_')) return [];
    const linked = JSON.stringify(value).replaceAll('$self', `$ref:${type}.${name}`);
    return [{ type: key, name, body: JSON.parse(linked) as CaseBody }];
  });
  return [{ type, name, body: own }, ...companions];
}

export function resourceHcl({ type, name, body }: CaseResource, style: CaseStyle = {}): string {
  return `${blockLines(`resource "${type}" "${name}"`, bodyLines(body, style)).join('\n')}\n`;
}

export function blockLines(header: string, lines: readonly string[]): string[] {
  return lines.length === 0 ? [`${header} {}`] : [`${header} {`, ...lines.map((line) => `  ${line}`), '}'];
}

/** The nested blocks that a value stands for, or undefined for an argument. */
export function nestedBodies(value: unknown): CaseBody[] | undefined {
  const items: unknown[] = [value].flat();
  return items.length > 0 && items.every(isBody) ? items : undefined;
}

function bodyLines(body: CaseBody, style: CaseStyle): string[] {
  const entries = Object.entries(body).filter(([, value]) => value !== null);
  const attributes = entries.filter(([, value]) => !nestedBodies(value));
  const width = Math.max(...attributes.map(([name]) => name.length));
  const attributeLines = attributes.map(([name, value]) => {
    const code = valueHcl(value);
    return `${name.padEnd(width)} = ${isReference(value) ? code : (style.value?.(code) ?? code)}`;
  });
  const nestedLines = entries.flatMap(([name, value]) => {
    const bodies = nestedBodies(value);
    if (!bodies) return [];
    return (
      style.blocks?.(name, bodies) ?? bodies.flatMap((nested) => blockLines(name, bodyLines(nested, style)))
    );
  });
  return [...attributeLines, ...nestedLines];
}

function isReference(value: unknown): value is string {
  return typeof value === 'string' && value.startsWith('$ref:');
}

export function valueHcl(value: unknown): string {
  if (isReference(value)) return value.slice('$ref:'.length);
  if (Array.isArray(value)) return `[${value.map(valueHcl).join(', ')}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  if ('$json' in value) return `jsonencode(${valueHcl(value.$json)})`;
  const items = Object.entries(value).map(
    ([key, item]) => `${/^\w+$/.test(key) ? key : JSON.stringify(key)} = ${valueHcl(item)}`,
  );
  return items.length === 0 ? '{}' : `{ ${items.join(', ')} }`;
}
