import { readParams } from './rule-params';

const rules = [
  {
    id: 'a',
    aliases: ['old/a'],
    params: { text: { type: 'string' }, days: { type: 'number' }, keys: { type: 'list(string)' } },
  },
  { id: 'b', params: { days: { type: 'number' }, on: { type: 'bool' } } },
] as const;
const read = (...assignments: string[]) => Object.fromEntries(readParams(assignments, rules));

it('reads each value by its declared type', () => {
  expect(read('text=007,a.b=c', 'OLD/A.days=30', 'on=True', 'keys=x, 1', 'keys=["y,z"]')).toEqual({
    a: { text: '007,a.b=c', days: 30, keys: ['x', '1', 'y,z'] },
    b: { on: true },
  });
});

it("gives a bare name to the rule that has it, and a control's to the control", () => {
  const control = { id: 'c', params: { text: { type: 'string' }, size: { type: 'number' } } } as const;
  expect(Object.fromEntries(readParams(['text=x', 'c.text=y', 'size=1'], rules, [control]))).toEqual({
    a: { text: 'x' },
    c: { text: 'y', size: 1 },
  });
});

it.each([
  [['b.size=1'], 'b has no parameter size. It has: days, on.'],
  [['days=1'], 'Both a and b'],
  [['b.text=1'], 'They have: a.text'],
  [['text'], 'RULE.NAME=VALUE'],
  [['text=1', 'text=2'], 'given twice'],
  [['keys=[x'], 'not a JSON list'],
])('refuses %j', (assignments, message) => {
  expect(() => read(...assignments)).toThrow(message);
});
