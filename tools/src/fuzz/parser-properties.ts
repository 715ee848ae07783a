import { deepStrictEqual, equal, ok } from 'node:assert/strict';
import {
  codeKey,
  format,
  HclSyntaxError,
  literalValue,
  parse,
  parseExpression,
  quote,
  sourceOf,
  walk,
  walkBody,
  type Body,
} from '@forkless/hcl';
import fc from 'fast-check';
import { hostileText, mutated, validHcl } from './hcl-texts';
import { askOracle } from './oracle';

function faultIn(text: string): string | undefined {
  try {
    parse(text);
    return undefined;
  } catch (error) {
    if (error instanceof HclSyntaxError) return error.message;
    throw error;
  }
}

/** The oracle prints strings as templates. */
const asTemplate = (text: string) => text.replace(/([$%])\{/g, '$1$1{');

function expectSameShape(body: Body, json: unknown): void {
  const members = json as Record<string, unknown>;
  const names = body.items.map((item) => (item.kind === 'block' ? item.type : item.name));
  deepStrictEqual(Object.keys(members).sort(), names.sort());
  for (const { name, value } of body.attributes) {
    if (value.kind !== 'literal') continue;
    equal(members[name], typeof value.value === 'string' ? asTemplate(value.value) : value.value);
  }
  for (const { type, labels, body: inner } of body.blocks) {
    const found = [...labels, '0'].reduce((at, key) => (at as Record<string, unknown>)[key], members[type]);
    expectSameShape(inner, found);
  }
}

export const parserProperties = {
  'valid HCL has the shape and values that the oracle finds': fc.asyncProperty(validHcl, async (text) => {
    const verdict = await askOracle(text);
    ok(verdict.valid, JSON.stringify(verdict));
    const { body } = parse(text);
    if (verdict.json) expectSameShape(body, verdict.json);
  }),

  'damaged HCL is refused exactly when the oracle refuses it': fc.asyncProperty(
    mutated(validHcl),
    async (text) => {
      const [verdict, fault] = [await askOracle(text), faultIn(text)];
      equal(fault === undefined, verdict.valid, fault ?? JSON.stringify(verdict));
    },
  ),

  "an expression's range holds that expression": fc.asyncProperty(validHcl, async (text) => {
    const file = parse(text);
    walkBody(file.body, ({ value }) =>
      walk(value, (node) => {
        if (['text', 'interpolation', 'if', 'loop'].includes(node.kind)) return;
        const alone = parseExpression(`(${sourceOf(file, node)}\n)`);
        equal(alone.kind === 'parens' && alone.inner.kind, node.kind);
      }),
    );
  }),

  'formatting changes only spaces, and once': fc.asyncProperty(validHcl, async (text) => {
    const formatted = format(text);
    equal(faultIn(formatted), undefined);
    equal(codeKey(formatted), codeKey(text));
    equal(format(formatted), formatted);
  }),

  'quoted text stays that text': fc.asyncProperty(hostileText, async (text) => {
    equal(literalValue(parseExpression(quote(text))), text);
    const verdict = await askOracle(`x = ${quote(text)}\n`);
    deepStrictEqual(verdict, { valid: true, json: { x: asTemplate(text.normalize()) } });
  }),
};
