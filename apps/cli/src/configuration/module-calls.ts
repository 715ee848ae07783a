import { type Block, findAttribute, findBlocks, literalValue, parse, positionAt } from '@forkless/hcl';

export interface ModuleCall {
  readonly name: string;
  readonly line: number;
  /** Absent when the block has no `source`, or a computed one. The range holds the quotes. */
  readonly source?: { readonly value: string; readonly start: number; readonly end: number };
}

/** The `module` blocks of one file, in native or JSON syntax. Throws when it does not parse. */
export async function moduleCalls(text: string, file: string): Promise<ModuleCall[]> {
  if (file.endsWith('.json')) return (await import('./json-module-calls')).jsonModuleCalls(text, file);
  return callsOf(text, findBlocks(parse(text, file).body, 'module'));
}

/** Terragrunt names a unit's module in its `terraform` block. */
export const terragruntCalls = (text: string, file: string): ModuleCall[] =>
  callsOf(text, findBlocks(parse(text, file).body, 'terraform'));

function callsOf(text: string, blocks: readonly Block[]): ModuleCall[] {
  return blocks.map((block) => {
    const expression = findAttribute(block.body, 'source')?.value;
    const value = expression && literalValue(expression);
    const call = { name: block.labels[0] ?? block.type, line: positionAt(text, block.start).line };
    if (!expression || typeof value !== 'string' || text[expression.start] !== '"') return call;
    return { ...call, source: { value, start: expression.start, end: expression.end } };
  });
}
