import { baselineConfigSchema } from '@forkless/model';
import fc from 'fast-check';
import { runMerge } from '../merge/merger';
import { mergeDrafts } from './merge-drafts';

const merge = (base, mine, theirs, choices?) => runMerge(mergeDrafts, { base, mine, theirs }, choices);
const choosing = (side, { clashes }) => Object.fromEntries(clashes.map(({ subject }) => [subject, side]));

const some = (...items: string[]) => fc.shuffledSubarray(items);
const optional = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const entry = fc.record({
  rule: fc.constantFrom('a', 'b', 'c'),
  params: optional(fc.dictionary(fc.constantFrom('x', 'constructor'), fc.constantFrom(1, 'p', ['p', 'P']))),
  modules: optional(fc.constantFrom(['m/*'], ['n/*'], ['m/*', 'n/*'])),
  versions: optional(fc.constantFrom('< 7', '>= 7')),
});
const allowed = fc.record({
  module: fc.constantFrom('m/*', 'n/*'),
  versions: optional(fc.constantFrom('1', '2')),
});
const fields = {
  rules: fc.array(entry, { maxLength: 4 }),
  frameworks: some('soc2', 'pci'),
  controls: some('one', 'two'),
  caller_rules: fc.oneof(fc.constantFrom('any', 'none'), some('a', 'b')),
  allowed_modules: fc.option(fc.array(allowed, { maxLength: 3 })),
  refuse_unpatched_calls: fc.boolean(),
  own_host_only: fc.boolean(),
  control_mode: fc.constantFrom(undefined, 'warn', 'block'),
  fix: fc.constantFrom(undefined, true, false),
  control_overrides: fc.constantFrom(undefined, [{ mode: 'warn' }], [{ teams: ['a'], fix: true }]),
};
const draft = fc.record(fields);
const holds = (check) => fc.assert(fc.property(draft, draft, draft, check), { seed: 1, numRuns: 300 });

/** All that a draft says, in no order. */
const facts = ({ rules, ...rest }): string[] =>
  [
    ...rules.map(({ rule, params = {}, modules, versions }) =>
      JSON.stringify([rule, Object.entries(params).sort(), modules, versions]),
    ),
    ...Object.entries(rest).flatMap(([name, value]) =>
      Array.isArray(value) ? [name, ...value.map((item) => name + JSON.stringify(item))] : `${name}=${value}`,
    ),
  ].sort();

it('gives the only side that changed, or what both agree on, without a clash', () =>
  holds((base, changed) => {
    for (const [mine, theirs] of [
      [base, changed],
      [changed, base],
      [changed, changed],
    ]) {
      const { content, clashes } = merge(base, mine, theirs);
      expect([facts(content), clashes]).toEqual([facts(changed), []]);
    }
  }));

it('gives a valid draft, and the same one whichever admin merges', () =>
  holds((base, mine, theirs) => {
    const [here, there] = [merge(base, mine, theirs), merge(base, theirs, mine)];
    expect(choosing('theirs', here)).toEqual(choosing('theirs', there));
    expect(facts(merge(base, theirs, mine, choosing('theirs', there)).content)).toEqual(facts(here.content));
    expect(baselineConfigSchema.safeParse(here.content).error).toBeUndefined();
  }));

it('keeps the changes of both when they are to different rules', () =>
  holds((base, first, second) => {
    const mixed = (ofA, ofOthers) => ({
      ...base,
      rules: [
        ...ofA.rules.filter(({ rule }) => rule === 'a'),
        ...ofOthers.rules.filter(({ rule }) => rule !== 'a'),
      ],
    });
    const { content, clashes } = merge(base, mixed(first, base), mixed(base, second));
    expect([facts(content), clashes]).toEqual([facts(mixed(first, second)), []]);
  }));

it('changes nothing of mine unseen, and drops nothing of theirs unasked', () =>
  holds((base, mine, theirs) => {
    const { content, taken, clashes } = merge(base, mine, theirs);
    for (const id of ['a', 'b', 'c']) {
      const of = ({ rules }) => facts({ rules: rules.filter(({ rule }) => rule === id) });
      const named = (list) => list.some(({ subject }) => subject.startsWith(`Rule ${id}`));
      if (!named(taken)) expect(of(content)).toEqual(of(mine));
      if (of(base).length === 0 && !named(clashes))
        expect(of(content)).toEqual(expect.arrayContaining(of(theirs)));
    }
    expect(new Set(clashes.map(({ subject }) => subject)).size).toBe(clashes.length);
  }));

describe('one rule', () => {
  const using = (...uses) =>
    baselineConfigSchema.parse({ rules: uses.map((use) => ({ rule: 'a', ...use })) });
  const [m, n] = [{ modules: ['m/*'] }, { modules: ['n/*'] }];

  it('merges a parameter of mine with their modules', () => {
    const merged = merge(using({}), using({ params: { x: 1 } }), using(m));
    expect(merged).toMatchObject({ content: using({ params: { x: 1 }, ...m }), clashes: [] });
  });

  it('keeps both uses when each adds it for other modules', () => {
    expect(merge(using(), using(m), using(n))).toMatchObject({ content: using(m, n), clashes: [] });
  });

  it('clashes when one removes what the other changes or moves', () => {
    const clashes = [{ subject: 'Rule a', base: ['Only for m/*'], mine: ['Only for n/*'], theirs: [] }];
    expect(merge(using(m), using(n), using(), { 'Rule a': 'theirs' })).toEqual({
      content: using(),
      taken: [],
      clashes,
    });
    expect(merge(using(m, {}), using(n, {}), using({})).clashes).toHaveLength(1);
  });
});
