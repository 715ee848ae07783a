import { EventEmitter, once } from 'node:events';
import { Refusal } from '@forkless/model';
import { overLimit } from '@forkless/upstream';
import { Piscina } from 'piscina';
import type { StepAnswer, StepCall, Steps } from './step-messages';

const HEAP = { max: 192, text: '192 MB of memory for patching' };
// Two full heaps would take the process past 512 MB. This one holds an ordinary module.
const SPARE_HEAP_MB = 64;
// Room for most of a package's syntax trees. With less, V8 copies them several times in each build.
const YOUNG_MB = { large: 48, spare: 12 };
// Steps take milliseconds, and a thread costs memory: the spare is only for getting past a long step.
const LONG_STEP_MS = 1000;
const SPARE_LIFE_MS = 30_000;

type Pool = Piscina<StepCall, StepAnswer>;

function oneThread(options: ConstructorParameters<typeof Piscina>[0]): Pool {
  const pool: Pool = new Piscina({
    ...options,
    maxThreads: 1,
    // With Atomics the thread would sleep between steps, and never get to collect its garbage.
    atomics: 'disabled',
    recordTiming: false,
  });
  // A thread that fails between steps is replaced, and no step has to hear of it.
  return pool.on('error', () => undefined);
}

/**
 * Runs steps off the main thread, each with a thread to itself, so that stopping one harms no other build.
 * A Piscina pool gives all its threads the same heap. So there are two pools, and this class chooses between them.
 */
export class StepThreads {
  private readonly large: Pool;
  private readonly spare: Pool;
  private readonly busySince = new Map<Pool, number>();
  private readonly events = new EventEmitter().setMaxListeners(0);

  constructor(filename: string) {
    this.large = oneThread({
      filename,
      minThreads: 1,
      resourceLimits: { maxOldGenerationSizeMb: HEAP.max, maxYoungGenerationSizeMb: YOUNG_MB.large },
    });
    this.spare = oneThread({
      filename,
      minThreads: 0,
      idleTimeout: SPARE_LIFE_MS,
      resourceLimits: { maxOldGenerationSizeMb: SPARE_HEAP_MB, maxYoungGenerationSizeMb: YOUNG_MB.spare },
    });
  }

  async run<Name extends keyof Steps>(
    step: Name,
    input: Parameters<Steps[Name]>[0],
    signal: AbortSignal,
  ): Promise<ReturnType<Steps[Name]>> {
    const answer = await this.call({ step, input }, signal);
    if (!answer) throw overLimit(HEAP);
    if ('refusal' in answer) throw new Refusal(answer.refusal.code, answer.refusal.message);
    return answer.output as ReturnType<Steps[Name]>;
  }

  /** Waits until the thread has loaded its code. */
  async ready(): Promise<void> {
    await this.large.run({ step: 'ready', input: undefined });
  }

  async close(): Promise<void> {
    await Promise.all([this.large.destroy(), this.spare.destroy()]);
  }

  private async call(call: StepCall, signal: AbortSignal): Promise<StepAnswer | undefined> {
    for (let mayFitSpare = true; ;) {
      signal.throwIfAborted();
      const largeBusySince = this.busySince.get(this.large);
      if (largeBusySince === undefined) return this.callOn(this.large, call, signal);
      if (mayFitSpare && !this.busySince.has(this.spare) && Date.now() - largeBusySince >= LONG_STEP_MS) {
        const answer = await this.callOn(this.spare, call, signal);
        if (answer) return answer;
        mayFitSpare = false;
      } else {
        await once(this.events, 'free', { signal: AbortSignal.timeout(LONG_STEP_MS) }).catch(() => undefined);
      }
    }
  }

  /** Undefined when the step needs more memory than this pool's thread has. */
  private async callOn(pool: Pool, call: StepCall, signal: AbortSignal): Promise<StepAnswer | undefined> {
    this.busySince.set(pool, Date.now());
    try {
      return await pool.run(call, { signal });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY') return undefined;
      throw error;
    } finally {
      this.busySince.delete(pool);
      this.events.emit('free');
    }
  }
}
