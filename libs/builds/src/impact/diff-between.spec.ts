import { applyPatch, createTwoFilesPatch, FILE_HEADERS_ONLY, parsePatch } from 'diff';
import fc from 'fast-check';
import { diffBetween } from './diff-between';

const unified = (from, to) =>
  from === to
    ? ''
    : createTwoFilesPatch('a/main.tf', 'b/main.tf', from, to, undefined, undefined, {
        context: 3,
        headerOptions: FILE_HEADERS_ONLY,
      });

function expectToLeadFromOneToTheOther(upstream, before, after) {
  const between = diffBetween('main.tf', unified(upstream, before), unified(upstream, after));
  expect(applyPatch(before, between, { autoConvertLineEndings: false })).toBe(after);
  // `applyPatch` looks around for a hunk's place, so the line numbers are checked apart.
  for (const { oldStart, oldLines, newStart, newLines, lines } of parsePatch(between)[0].hunks) {
    const marked = (marks) => lines.filter((line) => marks.includes(line[0])).map((line) => line.slice(1));
    expect(marked(' -')).toEqual(before.split('\n').slice(oldStart - 1, oldStart - 1 + oldLines));
    expect(marked(' +')).toEqual(after.split('\n').slice(newStart - 1, newStart - 1 + newLines));
  }
}

it('leads from one patched copy to the other', () => {
  const line = fc.constantFrom('}\n', '\n', 'a = 1\n', 'b = 2\r\n', '-- c\n', '@@ d\n', '\\ e\n');
  const splices = fc.array(fc.tuple(fc.nat(40), fc.nat(3), fc.array(line, { maxLength: 3 })), {
    maxLength: 4,
  });
  const copy = fc.record({ splices, ending: fc.constantFrom('', '', 'last') });
  fc.assert(
    fc.property(
      fc.array(line, { maxLength: 40, size: 'max' }),
      copy,
      copy,
      copy,
      (lines, original, ...copies) => {
        const [before, after] = copies.map(
          ({ splices, ending }) =>
            splices
              .reduce((text, [at, count, added]) => text.toSpliced(at, count, ...added), lines)
              .join('') + ending,
        );
        expectToLeadFromOneToTheOther(lines.join('') + original.ending, before, after);
      },
    ),
    { seed: 1, numRuns: 500 },
  );
});

it('leaves out what both copies change alike', () => {
  const [upstream, before, after] = ['a\n', 'a\nboth\n', 'a\nboth\nnew\n'];
  expect(diffBetween('main.tf', unified(upstream, before), unified(upstream, after))).toBe(
    '--- a/main.tf\n+++ b/main.tf\n@@ -1,2 +1,3 @@\n a\n both\n+new\n',
  );
});

it('shows a stretch with very many changes as replaced whole', () => {
  const numbered = (word) => Array.from({ length: 600 }, (_, at) => `${word} ${at}`).join('\n');
  expectToLeadFromOneToTheOther('', numbered('before'), numbered('after'));
});
