import { Refusal } from '@forkless/model';

/** Policy forbids the request, or it cannot work as it is written. */
export class PolicyRefusal extends Refusal {
  constructor(
    code: 'not_allowed' | 'withdrawn' | 'invalid_request',
    message: string,
    /** The parameter at fault. */
    readonly field?: string,
  ) {
    super(code, message);
  }
}
