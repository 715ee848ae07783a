import type { Logger } from '@forkless/service';
import type { Settings } from '@forkless/settings';
import { Inject, Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { LOGGER, type Principal, ProblemError, SETTINGS, SharedRateLimiter } from '../core';

const SIGNED_IN_FACTOR = 10;
const PUBLIC_UPSTREAM =
  /^(git\+)?https:\/\/(registry\.opentofu\.org|registry\.terraform\.io|github\.com)(\/|$)/;

/** Who may look at the default upstream's modules without downloading them, and how often. */
@Injectable()
export class PreviewAllowance implements OnApplicationBootstrap {
  constructor(
    private readonly limiter: SharedRateLimiter,
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {}

  onApplicationBootstrap(): void {
    if (!this.settings.publicPreview || PUBLIC_UPSTREAM.test(this.settings.upstream)) return;
    this.logger.warn(
      'Anyone can preview the modules of FORKLESS_UPSTREAM without an account. If they are private, set FORKLESS_PUBLIC_PREVIEW=false and FORKLESS_SIGN_UP=false.',
    );
  }

  assertOpenTo(caller: Principal | null): void {
    if (caller || this.settings.publicPreview) return;
    throw new ProblemError(
      401,
      'This server shows previews only to those who are signed in. Sign in, or send a token.',
    );
  }

  async spend(of: 'previews' | 'version look-ups', caller: Principal | null, ip: string): Promise<void> {
    this.assertOpenTo(caller);
    const perMinute = this.settings.previewsPerMinute;
    await (caller
      ? this.limiter.consume(
          { of: `signed-in ${of}`, perMinute: perMinute * SIGNED_IN_FACTOR },
          caller.actor.id ?? ip,
        )
      : this.limiter.consume({ of, perMinute }, ip));
  }
}
