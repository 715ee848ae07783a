import { editNumbers, matchInWords } from './edit-words';

it.each([
  [{ resource: 'aws_sqs_queue', name: 'this', dir: '.' }, 'aws_sqs_queue.this'],
  [{ variable: ['a', 'b'], dir: 'modules/queue' }, 'variable a, b in modules/queue'],
  [{ moved: true, where: 'to == a.b' }, 'moved with to == a.b'],
  [{ file: 'run.sh' }, 'run.sh'],
  [{ dir: '.' }, "the module's root"],
])('words %j', (match, words) => expect(matchInWords(match)).toBe(words));

it('names only the first of many edits', () => {
  expect(editNumbers([4])).toBe('edit 4');
  expect(editNumbers(Array.from({ length: 2000 }, (_, at) => at + 1))).toBe(
    'edits 1, 2, 3, 4, 5, 6, 7, 8, 9, 10 and 1990 more',
  );
});
