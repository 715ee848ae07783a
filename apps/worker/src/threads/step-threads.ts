import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { Refusal } from '@forkless/contracts';
import { overLimit } from '@forkless/upstream';
import type { StepAnswer, StepCall, Steps } from './step-messages';

const HEAP = { max: 192, text: '192 MB of memory for patching' };
const MAX_THREADS = 2;
// Steps take milliseconds, and a thread costs memory: a second one is only for getting past a long step.
const LONG_STEP_MS = 1000;
const SPARE_THREAD_LIFE_MS = 30_000;

/** Runs steps off the main thread, each with a thread to itself, so that stopping one harms no other build. */
export class StepThreads {
  private readonly threads = new Set<Worker>();
  private readonly idle: Worker[] = [];
  private readonly waiting: ((thread: Worker) => void)[] = [];
  private spareTimer: NodeJS.Timeout | undefined;

  constructor(private readonly script: string) {
    this.spawn();
  }

  async run<Name extends keyof Steps>(
    step: Name,
    input: Parameters<Steps[Name]>[0],
    signal: AbortSignal,
  ): Promise<ReturnType<Steps[Name]>> {
    const answer = await this.call({ step, input }, signal);
    if ('refusal' in answer) throw new Refusal(answer.refusal.code, answer.refusal.message);
    if ('error' in answer) throw answer.error;
    return answer.output as ReturnType<Steps[Name]>;
  }

  async close(): Promise<void> {
    await Promise.all([...this.threads].map((thread) => thread.terminate()));
  }

  private async call(call: StepCall, signal: AbortSignal): Promise<StepAnswer> {
    const thread = this.idle.pop() ?? (await new Promise<Worker>((resolve) => this.waiting.push(resolve)));
    if (signal.aborted) this.release(thread);
    signal.throwIfAborted();
    const relief = setInterval(() => {
      if (this.waiting.length > 0 && this.threads.size < MAX_THREADS) this.spawn();
    }, LONG_STEP_MS);
    try {
      thread.postMessage(call);
      const [answer] = (await once(thread, 'message', { signal })) as [StepAnswer];
      this.release(thread);
      return answer;
    } catch (error) {
      this.retire(thread);
      throw (error as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY' ? overLimit(HEAP) : error;
    } finally {
      clearInterval(relief);
    }
  }

  private spawn(): void {
    const thread = new Worker(this.script, {
      resourceLimits: { maxOldGenerationSizeMb: HEAP.max, maxYoungGenerationSizeMb: 12 },
    });
    this.threads.add(thread);
    this.release(thread);
    clearTimeout(this.spareTimer);
    if (this.threads.size > 1)
      this.spareTimer = setTimeout(() => this.retireSpare(), SPARE_THREAD_LIFE_MS).unref();
  }

  private release(thread: Worker): void {
    const next = this.waiting.shift();
    if (next) next(thread);
    else this.idle.push(thread);
  }

  private retire(thread: Worker): void {
    this.threads.delete(thread);
    void thread.terminate();
    if (this.threads.size === 0) this.spawn();
  }

  private retireSpare(): void {
    const spare = this.threads.size > 1 ? this.idle.shift() : undefined;
    if (spare) this.retire(spare);
    else if (this.threads.size > 1) this.spareTimer?.refresh();
  }
}
