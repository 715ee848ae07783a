import { HclSyntaxError, MAX_NESTING } from '@forkless/hcl';
import { visit } from 'jsonc-parser';
import type { JsonContainer, JsonDocument, JsonNode } from './json-tree';

const MAX_DEPTH = MAX_NESTING / 2;
const LEADING_LITERAL = /^(?:true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?)/;

/**
 * Parses strict JSON, and throws HclSyntaxError at the first fault. It listens to jsonc-parser's events, since that
 * library's own tree drops the spacing and has no limit on depth.
 */
export function parseJson(text: string, file: string): JsonDocument {
  const builder = new TreeBuilder(text, file);
  visit(
    text.replace(/^\uFEFF/, ' '),
    {
      onObjectBegin: (offset) => builder.open('object', offset),
      onArrayBegin: (offset) => builder.open('array', offset),
      onObjectProperty: (name, offset) => builder.key(name, offset),
      onSeparator: (character, offset) => (character === ':' ? builder.colon() : builder.comma(offset)),
      onLiteralValue: (_value, offset, length) => builder.scalar(offset, length),
      onObjectEnd: (offset) => builder.close(offset),
      onArrayEnd: (offset) => builder.close(offset),
      onError: (_code, offset) => builder.unexpected(offset),
    },
    { disallowComments: true },
  );
  return builder.document();
}

class TreeBuilder {
  private root: JsonNode | undefined;
  private readonly containers: JsonContainer[] = [];
  private lastKey = { name: '', start: 0 };
  /** Where the last bracket, comma or value ended. */
  private end = 0;
  private expected: 'key' | 'colon' | 'value' | 'comma' = 'value';

  constructor(
    private readonly text: string,
    private readonly file: string,
  ) {}

  open(kind: JsonContainer['kind'], start: number): void {
    const container: JsonContainer = { kind, start, members: [], tail: '' };
    this.add(container);
    this.containers.push(container);
    this.awaitMember(start + 1);
  }

  key(name: string, start: number): void {
    this.lastKey = { name, start };
    this.expected = 'colon';
  }

  colon(): void {
    this.expected = 'value';
  }

  scalar(start: number, length: number): void {
    this.add({ kind: 'scalar', start, raw: this.text.slice(start, start + length) });
    this.awaitComma(start + length);
  }

  comma(offset: number): void {
    const member = this.containers.at(-1)?.members.at(-1);
    if (member) member.trail = this.text.slice(this.end, offset);
    this.awaitMember(offset + 1);
  }

  close(offset: number): void {
    // The library also closes what is still open at the end of the text.
    if (offset === this.text.length) this.unexpected(offset);
    const container = this.containers.pop();
    if (container) container.tail = this.text.slice(this.end, offset);
    this.awaitComma(offset + 1);
  }

  document(): JsonDocument {
    const root = this.root ?? this.unexpected(this.text.length);
    return { before: this.text.slice(0, root.start), root, after: this.text.slice(this.end) };
  }

  /** A manifest quotes these messages for a skipped folder, so another wording or position needs a new ENGINE_VERSION. */
  unexpected(offset: number): never {
    const { expected } = this;
    if (expected === 'colon') this.fail(offset, 'Expected ":"');
    if (expected === 'comma') this.failAfterValue(offset);
    if (expected === 'value') this.checkDepth(offset);
    if (this.text[offset] === '"') this.fail(offset, 'This is no valid JSON string');
    if (expected === 'key') this.fail(offset, 'Expected a property name in quotes');
    // In `nullable` or `1.`, the fault lies after the part that is a value.
    const literal = LEADING_LITERAL.exec(this.text.slice(offset))?.[0];
    if (literal) this.failAfterValue(offset + literal.length);
    this.fail(offset, 'Expected a JSON value');
  }

  private add(value: JsonNode): void {
    this.checkDepth(value.start);
    this.root ??= value;
    const parent = this.containers.at(-1);
    const { name, start } = parent?.kind === 'object' ? this.lastKey : { name: '', start: value.start };
    const [lead, head] = [this.text.slice(this.end, start), this.text.slice(start, value.start)];
    parent?.members.push({ lead, key: name, head, value, trail: '' });
  }

  private awaitMember(end: number): void {
    this.end = end;
    this.expected = this.containers.at(-1)?.kind === 'object' ? 'key' : 'value';
  }

  private awaitComma(end: number): void {
    this.end = end;
    this.expected = 'comma';
  }

  private checkDepth(offset: number): void {
    if (this.containers.length > MAX_DEPTH)
      this.fail(offset, `The JSON nests deeper than the limit of ${MAX_DEPTH} levels`);
  }

  private failAfterValue(offset: number): never {
    const kind = this.containers.at(-1)?.kind;
    if (!kind) this.fail(offset, 'Expected the end of the file');
    this.fail(offset, `Expected "," or "${kind === 'object' ? '}' : ']'}"`);
  }

  private fail(offset: number, reason: string): never {
    throw new HclSyntaxError(this.file, this.text, offset, reason);
  }
}
