import { detailsOf } from './change-details';

const lines = (kind, change, before, after) =>
  detailsOf({ kind, change, before, after }).map(({ mark, text }) => mark + text);

const plain = { params: {}, modules: null };
const scoped = (...keys) => ({ params: { keys }, modules: ['acme/*'] });

it('says nothing more of a rule without parameters or modules, or of an added framework', () => {
  expect(lines('rule', 'added', null, [plain])).toEqual([]);
  expect(lines('rule', 'removed', [plain], null)).toEqual([]);
  expect(lines('framework', 'added', null, { controls: ['a'] })).toEqual([]);
});

it("shows an added rule's modules and parameters as additions alone", () => {
  expect(lines('rule', 'added', null, [scoped('Owner')])).toEqual(['+Only for acme/*', '+keys: Owner']);
});

it('shows a changed parameter under the modules that it is for', () => {
  expect(lines('rule', 'changed', [scoped('Owner')], [scoped('Team')])).toEqual([
    ' Only for acme/*',
    '-keys: Owner',
    '+keys: Team',
  ]);
});

it('shows a second, plain use of a rule', () => {
  expect(lines('rule', 'changed', [scoped('a')], [scoped('a'), plain])).toContain('+For every module');
});

it("shows only the controls that differ of a framework's", () => {
  expect(lines('framework', 'changed', { controls: ['a', 'b'] }, { controls: ['a', 'c'] })).toEqual([
    '-  - b',
    '+  - c',
  ]);
});

it('marks where a value ends, if it holds a comma or nothing', () => {
  expect(lines('rule', 'added', null, [scoped('a, b', '', 'c')])).toContain('+keys: “a, b”, “”, c');
});

it('shows a change of versions', () => {
  expect(lines('rule', 'changed', [{ ...plain, versions: '< 7' }], [{ ...plain, versions: '< 8' }])).toEqual([
    ' For every module',
    '-Only in versions < 7',
    '+Only in versions < 8',
  ]);
});

it('shows of a large definition only what is near a change, and no more than fits a page', () => {
  const edits = Array.from({ length: 3000 }, (_, index) => `e${index}`);
  const shown = (after) => lines('rule_definition', 'changed', edits, after);
  expect(shown(edits.with(9, 'new')).join('')).toBe(' - e6 - e7 - e8-- e9+- new - e10 - e11 - e12 …');
  expect(shown(edits.map((edit) => `${edit}!`)).slice(399)).toEqual([
    '-- e399',
    ' Changed lines not shown: 5600',
  ]);
});
