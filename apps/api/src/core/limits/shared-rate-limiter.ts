import { hashSecret } from '@forkless/accounts';
import { Database } from '@forkless/db';
import { Injectable } from '@nestjs/common';
import { RateLimiterPostgres, RateLimiterRes } from 'rate-limiter-flexible';
import { ProblemError } from '../problems/problem-error';

export interface RateLimit {
  /** Plural, as the refusal reads: "the limit of 30 sign-ins a minute". */
  readonly of: string;
  readonly perMinute: number;
}

export function tooMany({ of, perMinute }: RateLimit, { msBeforeNext }: RateLimiterRes): ProblemError {
  const seconds = Math.ceil(msBeforeNext / 1000) || 1;
  const message = `This is past the limit of ${perMinute} ${of} a minute. Try again in ${seconds} s.`;
  return new ProblemError(429, message, { retryAfterSeconds: seconds });
}

/** Limits that hold across all API processes, at the cost of one query. */
@Injectable()
export class SharedRateLimiter {
  private readonly limiters = new Map<string, RateLimiterPostgres>();

  constructor(private readonly db: Database) {}

  /** Throws a 429 that names the limit. */
  async consume(limit: RateLimit, key: string): Promise<void> {
    try {
      await this.limiterFor(limit).consume(hashSecret(key));
    } catch (error) {
      throw error instanceof RateLimiterRes ? tooMany(limit, error) : error;
    }
  }

  private limiterFor({ of, perMinute }: RateLimit): RateLimiterPostgres {
    const limiter =
      this.limiters.get(of) ??
      new RateLimiterPostgres({
        storeClient: this.db.pool,
        storeType: 'pool',
        tableName: 'RateLimit',
        tableCreated: true,
        keyPrefix: of,
        points: perMinute,
        duration: 60,
        inMemoryBlockOnConsumed: perMinute + 1,
      });
    this.limiters.set(of, limiter);
    return limiter;
  }
}
