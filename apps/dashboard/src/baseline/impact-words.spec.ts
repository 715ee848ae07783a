import { answerOf, gapsOf } from './impact-words';

const NONE = {
  newly_blocked: 0,
  blocked: 0,
  warned: 0,
  fixed: 0,
  unknown: 0,
  quiet: 0,
  incomplete: 0,
  unjudged: 0,
};

const report = (workspaces: Partial<typeof NONE> & { total: number }, tokens = 0) => ({
  workspaces: { ...NONE, ...workspaces },
  quiet_days: 14,
  silent_callers: { total: tokens },
});

describe('the answer to who would fail', () => {
  it.each([
    ['no upload', report({ total: 0 })],
    ['downloads, but no upload', report({ total: 0 }, 3)],
    ["uploads that all lack one of the draft's controls", report({ total: 2, unjudged: 2 })],
  ])('is not known from %s', (_, known) => {
    expect(answerOf(known)).toEqual({ tone: 'warn', title: 'Who would fail is not known' });
  });

  it.each([
    [report({ total: 2, unjudged: 1 }), "1 workspace did not judge all of the draft's controls"],
    [report({ total: 2, unknown: 2 }), '2 workspaces had unknown verdicts, which may yet fail'],
    [report({ total: 2, incomplete: 1 }), '1 workspace last uploaded an incomplete plan'],
    [report({ total: 2, quiet: 1 }), '1 workspace had no run in the last 14 days'],
    [report({ total: 2 }, 3), '3 tokens downloaded modules, and uploaded nothing'],
  ])('warns of a gap: %#', (known, gap) => {
    expect(answerOf(known)).toEqual({
      tone: 'warn',
      title: 'The verdicts of 2 workspaces show no new block, but they leave gaps',
    });
    expect(gapsOf(known).map(({ subject, words }) => `${subject} ${words}`)).toEqual([gap]);
  });

  it('claims no more than the verdicts show', () => {
    expect(answerOf(report({ total: 1, blocked: 1 }))).toEqual({
      tone: 'info',
      title: 'The verdicts of 1 workspace show no new block',
    });
  });

  it('tells a block that is known, whatever is not', () => {
    expect(answerOf(report({ total: 1200, newly_blocked: 1, unjudged: 1200 }))).toEqual({
      tone: 'bad',
      title: '1 of 1,200 workspaces would be newly blocked',
    });
  });
});
