import { stripVTControlCharacters } from 'node:util';
import { outcomeLines } from './outcomes-text';

const counts = (...matches) => matches.map((count, at) => ({ edit: at + 1, matches: count, changes: count }));
const own = {
  outcome: 'enforced',
  message: null,
  changes: [1, 2, 3],
  defined_by: 'organization',
  edits: counts(1, 0, 1, 1),
};

it.each([
  ['an own rule with an edit that missed', own, '3 changes; 1 of 4 edits matched nothing'],
  ['an own rule that applied whole', { ...own, edits: counts(1, 2) }, '3 changes; all 2 edits matched'],
  ['a built-in rule, whose edits often miss', { ...own, defined_by: 'built-in' }, '3 changes'],
  ['a build from before edits were counted', { ...own, edits: undefined }, '3 changes'],
  ['a rule that failed', { ...own, outcome: 'failed', message: 'It clashes.' }, 'It clashes.'],
])('words %s', (_, outcome, text) => {
  expect(outcomeLines({ ours: outcome }, {}).map(stripVTControlCharacters)).toEqual([
    `${outcome.outcome}  ours  ${text}`,
  ]);
});
