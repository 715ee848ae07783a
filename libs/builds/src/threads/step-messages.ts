import type { RefusalCode } from '@forkless/model';
import type { steps } from './steps';

export type Steps = typeof steps;

export interface StepCall {
  readonly step: keyof Steps;
  readonly input: unknown;
}

/** A Refusal would lose its class and code on the way, so it travels as data. */
export type StepAnswer =
  | { readonly output: unknown }
  | { readonly refusal: { readonly code: RefusalCode; readonly message: string } };
