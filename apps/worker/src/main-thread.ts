import { parentPort } from 'node:worker_threads';
import { Refusal } from '@forkless/model';
import { collectGarbage } from './collect-garbage';
import { steps } from './threads/steps';
import type { StepAnswer, StepCall } from './threads/step-messages';

function answer({ step, input }: StepCall): StepAnswer {
  try {
    return { output: steps[step](input as never) };
  } catch (error) {
    return error instanceof Refusal ? { refusal: { code: error.code, message: error.message } } : { error };
  }
}

parentPort?.on('message', (call: StepCall) => {
  parentPort?.postMessage(answer(call));
  setImmediate(collectGarbage);
});
