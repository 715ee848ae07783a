import { timingSafeEqual } from 'node:crypto';
import { hashSecret } from '@forkless/accounts';

export const sameSecret = (given: unknown, expected: string): boolean =>
  typeof given === 'string' &&
  timingSafeEqual(Buffer.from(hashSecret(given)), Buffer.from(hashSecret(expected)));
