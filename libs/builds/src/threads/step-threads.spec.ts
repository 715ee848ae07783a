import { tempDir, writeFiles } from '@forkless/testing';
import { StepThreads } from './step-threads';

// Steps that misbehave on demand, which the real ones do only on rare input.
const script = `module.exports = ({ input }) => {
  while (input === 'spin');
  for (const kept = []; input === 'hoard'; ) kept.push(new Array(10_000).fill(0));
  for (const kept = []; input === 'large' && kept.length < 1500; ) kept.push(new Array(10_000).fill(0));
  return { output: input };
};`;

let threads: StepThreads;
const run = (input: string, signal = new AbortController().signal) =>
  threads.run('patch', input as never, signal);
beforeEach(
  () => (threads = new StepThreads(`${writeFiles(tempDir(), { 'thread.cjs': script })}/thread.cjs`)),
);
afterEach(() => threads.close());

test('a step that never ends holds up no other, and can be stopped', async () => {
  const stop = new AbortController();
  const spinning = run('spin', stop.signal);
  expect(await run('quick')).toBe('quick');
  stop.abort();
  await expect(spinning).rejects.toThrow('aborted');
  expect(await run('after')).toBe('after');
});

test('a step that is too large for the spare thread waits for the other', async () => {
  const stop = new AbortController();
  const spinning = run('spin', stop.signal).catch(() => 'stopped');
  const large = run('large');
  await run('quick');
  expect(await Promise.race([large, 'waiting'])).toBe('waiting');
  stop.abort();
  expect(await Promise.all([spinning, large])).toEqual(['stopped', 'large']);
});

test('a step that takes too much memory is refused by name, and the next one runs', async () => {
  await expect(run('hoard')).rejects.toMatchObject({
    code: 'limit_exceeded',
    message: expect.stringContaining('MB of memory'),
  });
  expect(await run('after')).toBe('after');
});
