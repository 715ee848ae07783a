import { toCode } from '../../controls/code/code';
import { isPublicRange } from '../../controls/compile/patterns';
import { matchesPattern } from '../../controls/pattern';
import { remembered } from '../maps';
import { UNSURE, type Truth } from './truth';

/** More than a build spends, since no plan follows that could answer instead. Long ARNs need it. */
const MAX_STEPS = 100_000_000;

const truthOf = (answer: unknown): Truth => (typeof answer === 'boolean' ? answer : UNSURE);

/** The served check's patterns. A plan repeats its texts, and several controls ask the same of each. */
export class Patterns {
  private readonly matched = new Map<string, Map<string, Truth>>();
  private readonly ranges = new Map<string, Truth>();

  matches(pattern: string, text: string): Truth {
    const answers = remembered(this.matched, pattern, () => new Map<string, Truth>());
    return remembered(answers, text, () => truthOf(matchesPattern(pattern, text, MAX_STEPS)));
  }

  isPublicRange(text: string): Truth {
    return remembered(this.ranges, text, () => truthOf(isPublicRange(toCode(text))));
  }
}
