import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { StepAnswer, StepCall } from './step-messages';

/** One thread with a capped heap. It runs one step at a time, and starts afresh after one that was stopped. */
export class StepThread {
  isBusy = false;
  private worker: Worker | undefined;

  constructor(
    private readonly script: string,
    private readonly heapMb: number,
  ) {}

  start(): Worker {
    return (this.worker ??= new Worker(this.script, {
      resourceLimits: { maxOldGenerationSizeMb: this.heapMb, maxYoungGenerationSizeMb: 12 },
    }));
  }

  /** Undefined when the step needs more memory than this thread has. */
  async call(call: StepCall, signal: AbortSignal): Promise<StepAnswer | undefined> {
    this.isBusy = true;
    try {
      const worker = this.start();
      worker.postMessage(call);
      const [answer] = (await once(worker, 'message', { signal })) as [StepAnswer];
      return answer;
    } catch (error) {
      await this.stop();
      if ((error as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY') return undefined;
      throw error;
    } finally {
      this.isBusy = false;
    }
  }

  async stop(): Promise<void> {
    const { worker } = this;
    this.worker = undefined;
    await worker?.terminate();
  }
}
