import { EventEmitter, once } from 'node:events';
import { Refusal } from '@forkless/model';
import { overLimit } from '@forkless/upstream';
import type { StepAnswer, StepCall, Steps } from './step-messages';
import { StepThread } from './step-thread';

const HEAP = { max: 192, text: '192 MB of memory for patching' };
// Two full heaps would take the process past 512 MB. This one holds an ordinary module.
const SPARE_HEAP_MB = 64;
// Steps take milliseconds, and a thread costs memory: the spare is only for getting past a long step.
const LONG_STEP_MS = 1000;
const SPARE_LIFE_MS = 30_000;

/** Runs steps off the main thread, each with a thread to itself, so that stopping one harms no other build. */
export class StepThreads {
  private readonly large: StepThread;
  private readonly spare: StepThread;
  private readonly events = new EventEmitter().setMaxListeners(0);
  private readonly spareTimer = setTimeout(
    () => this.spare.isBusy || this.spare.stop(),
    SPARE_LIFE_MS,
  ).unref();
  private largeBusySince = 0;

  constructor(script: string) {
    this.large = new StepThread(script, HEAP.max);
    this.spare = new StepThread(script, SPARE_HEAP_MB);
    this.large.start();
  }

  async run<Name extends keyof Steps>(
    step: Name,
    input: Parameters<Steps[Name]>[0],
    signal: AbortSignal,
  ): Promise<ReturnType<Steps[Name]>> {
    const answer = await this.call({ step, input }, signal);
    if (!answer) throw overLimit(HEAP);
    if ('refusal' in answer) throw new Refusal(answer.refusal.code, answer.refusal.message);
    if ('error' in answer) throw answer.error;
    return answer.output as ReturnType<Steps[Name]>;
  }

  async close(): Promise<void> {
    await Promise.all([this.large.stop(), this.spare.stop()]);
  }

  private async call(call: StepCall, signal: AbortSignal): Promise<StepAnswer | undefined> {
    const callOn = (thread: StepThread) => thread.call(call, signal).finally(() => this.events.emit('free'));
    for (let mayFitSpare = true; ;) {
      signal.throwIfAborted();
      if (!this.large.isBusy) {
        this.largeBusySince = Date.now();
        return callOn(this.large);
      }
      if (mayFitSpare && !this.spare.isBusy && Date.now() - this.largeBusySince >= LONG_STEP_MS) {
        const answer = await callOn(this.spare).finally(() => this.spareTimer.refresh());
        if (answer) return answer;
        mayFitSpare = false;
      } else {
        await once(this.events, 'free', { signal: AbortSignal.timeout(LONG_STEP_MS) }).catch(() => undefined);
      }
    }
  }
}
