import { deepStrictEqual, equal, ok } from 'node:assert/strict';
import { PackageError, ruleDefinitionSchema, type PatchResult, type RuleUse } from '@forkless/engine';
import { format, linesOf, parse, sourceOf, tokenize } from '@forkless/hcl';
import fc from 'fast-check';
import { hostileText, mutated } from './hcl-texts';
import { packageTexts, singleFile } from './module-texts';
import { askOracle } from './oracle';
import { patchTexts, textsOf, type Texts } from './patch-texts';
import { carelessRules, ruleSets } from './rule-sets';

/** The changed files of a result that may be served. */
function served(texts: Texts, result: PatchResult) {
  return Object.entries(result.ok ? textsOf(result.files) : {})
    .map(([path, after]) => ({ path, before: texts[path] ?? '', after }))
    .filter(({ before, after }) => before !== after);
}

async function expectParses(texts: Texts, result: PatchResult): Promise<void> {
  for (const { after } of served(texts, result)) {
    const verdict = await askOracle(after);
    ok(verdict.valid, `${JSON.stringify(verdict)}\n${after}`);
  }
}

function expectIdempotent(once: PatchResult, rules: readonly RuleUse[]): void {
  if (!once.ok) return;
  const twice = patchTexts(textsOf(once.files), rules);
  deepStrictEqual(textsOf(twice.files), textsOf(once.files));
  deepStrictEqual(
    twice.rules.flatMap(({ message }) => message ?? []),
    [],
  );
}

const commentsIn = (text: string) =>
  tokenize(text).flatMap((each) => (each.token === 'comment' ? [sourceOf({ text }, each)] : []));
const commentsOnOwnLines = (text: string) =>
  commentsIn(text).filter((comment) => text.split('\n').some((line) => line.trim() === comment));
const outcomesOf = ({ rules }: PatchResult) =>
  Object.fromEntries(rules.map(({ rule, outcome }) => [rule, outcome]));

/** The oracle writes every reference as an interpolation, where Terraform wants these bare. */
function withBareLists(key: string, value: unknown): unknown {
  return key === 'ignore_changes'
    ? JSON.parse(JSON.stringify(value).replace(/"\$\{(.*?)\}"/g, '"$1"'))
    : value;
}

export const engineProperties = {
  'the output parses': fc.asyncProperty(packageTexts, ruleSets, async (texts, { rules }) => {
    await expectParses(texts, patchTexts(texts, rules));
  }),

  'a second run changes nothing': fc.asyncProperty(packageTexts, ruleSets, async (texts, { rules }) => {
    expectIdempotent(patchTexts(texts, rules), rules);
  }),

  'the order of rules and files does not matter': fc.asyncProperty(
    packageTexts,
    ruleSets,
    fc.nat(),
    async (texts, { rules }, turn) => {
      const cut = turn % (rules.length + 1);
      const one = patchTexts(texts, rules);
      const other = patchTexts(Object.fromEntries(Object.entries(texts).reverse()), [
        ...rules.slice(cut),
        ...rules.slice(0, cut).reverse(),
      ]);
      deepStrictEqual(textsOf(other.files), textsOf(one.files));
      deepStrictEqual(outcomesOf(other), outcomesOf(one));
    },
  ),

  'what no change names keeps its bytes': fc.asyncProperty(
    packageTexts,
    ruleSets,
    async (texts, { rules }) => {
      const result = patchTexts(texts, rules);
      for (const { path, before, after } of served(texts, result)) {
        const changes = result.rules.flatMap((rule) => rule.changes).filter(({ file }) => file === path);
        ok(changes.length > 0, `${path} changed, but no rule says so`);
        const file = parse(before);
        for (const block of file.body.blocks) {
          const isNamed = changes.some(({ address }) =>
            address.includes(block.labels.join('.') || block.type),
          );
          const removals = changes.filter(
            ({ address, action }) => address.includes(block.labels.join('.')) && action.startsWith('removed'),
          );
          const isCut = removals.some(({ action }) => /^removed (the block|provi)/.test(action));
          const lines = sourceOf(file, linesOf(file, block));
          // What is removed takes the comment after it along.
          const comments = removals.length > 0 ? commentsOnOwnLines(lines) : commentsIn(lines);
          for (const kept of isNamed ? (isCut ? [] : comments) : [lines])
            ok(after.includes(kept), `${kept} is gone from\n${after}`);
        }
        equal(after.startsWith('\uFEFF'), before.startsWith('\uFEFF'));
        if (!before.includes('\r')) ok(!after.includes('\r'), after);
        if (before.includes('\n') && !/(?<!\r)\n/.test(before)) ok(!/(?<!\r)\n/.test(after), after);
      }
    },
  ),

  'a formatted file stays formatted': fc.asyncProperty(singleFile, ruleSets, async (source, { rules }) => {
    const texts = { 'main.tf': format(source) };
    for (const { after } of served(texts, patchTexts(texts, rules))) equal(after, format(after));
  }),

  'JSON syntax fares as native syntax does': fc.asyncProperty(
    singleFile,
    ruleSets,
    fc.constantFrom(0, 2),
    async (source, { rules }, indent) => {
      const verdict = await askOracle(source);
      const json = patchTexts(
        { 'main.tf.json': JSON.stringify(verdict.valid && verdict.json, withBareLists, indent) },
        rules,
      );
      deepStrictEqual(outcomesOf(json), outcomesOf(patchTexts({ 'main.tf': source }, rules)));
      expectIdempotent(json, rules);
    },
  ),

  'a damaged module is refused or patched, and never breaks the engine': fc.asyncProperty(
    mutated(singleFile),
    ruleSets,
    async (source, { rules }) => {
      const texts = { 'main.tf': source };
      try {
        await expectParses(texts, patchTexts(texts, rules));
      } catch (error) {
        if (!(error instanceof PackageError) || (await askOracle(source)).valid) throw error;
      }
    },
  ),

  'a careless rule is refused, fails, or gives code that parses': fc.asyncProperty(
    singleFile,
    carelessRules,
    fc.oneof(fc.constant('word'), hostileText),
    async (source, rule, text) => {
      const { data: definition } = ruleDefinitionSchema.safeParse(rule);
      if (!definition) return;
      const [texts, rules] = [{ 'main.tf': source }, [{ definition, params: { text } }]];
      const result = patchTexts(texts, rules);
      await expectParses(texts, result);
      expectIdempotent(result, rules);
    },
  ),
};
