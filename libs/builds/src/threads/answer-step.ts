import { Refusal } from '@forkless/model';
import { collectGarbage } from './collect-garbage';
import type { StepAnswer, StepCall } from './step-messages';
import { steps } from './steps';

/** What a build's thread does with each call. */
export function answerStep({ step, input }: StepCall): StepAnswer {
  setImmediate(collectGarbage);
  try {
    return { output: steps[step](input as never) };
  } catch (error) {
    if (error instanceof Refusal) return { refusal: { code: error.code, message: error.message } };
    throw error;
  }
}
