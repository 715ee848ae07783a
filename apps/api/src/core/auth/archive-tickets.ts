import { createHmac, timingSafeEqual } from 'node:crypto';
import { deriveKey, type Settings } from '@forkless/settings';
import { Inject, Injectable } from '@nestjs/common';
import { SETTINGS } from '../injection-tokens';
import { ProblemError } from '../problems/problem-error';

/** Clients print the URL when they fail, so it must not be good for long. */
const LIFE_SECONDS = 300;
const STORED = 'stored';

export const ARCHIVE_PATH = '/archives/:ticket/module.tar.gz';

export interface Ticket {
  readonly buildId: string;
  /** The record that must learn what becomes of the archive. */
  readonly downloadId?: string;
  /** The archive was there when the ticket was made, so the record says served already. */
  readonly isStored: boolean;
}

/** Clients send no token for an archive, and rewrite its query. So the path carries a signature. */
@Injectable()
export class ArchiveTickets {
  private readonly key: Buffer;

  constructor(@Inject(SETTINGS) private readonly settings: Settings) {
    this.key = deriveKey(settings, 'archive-urls');
  }

  forStored(buildId: string, downloadId: string, digest: string): string {
    return `${this.location([buildId, downloadId, STORED], LIFE_SECONDS)}?checksum=sha256:${digest}`;
  }

  /** The client's HEAD waits for the build, and its GET comes only then. */
  forRunning(buildId: string, downloadId: string): string {
    return this.location([buildId, downloadId], LIFE_SECONDS + this.settings.buildTimeoutSeconds);
  }

  read(ticket: string): Ticket {
    const claims = ticket.slice(0, ticket.lastIndexOf('.'));
    const [given, expected] = [Buffer.from(ticket), Buffer.from(this.sign(claims))];
    if (given.length !== expected.length || !timingSafeEqual(given, expected)) {
      throw new ProblemError(
        403,
        'This archive URL was not made by this server. Run init again for a new one.',
      );
    }
    const [expires, buildId = '', downloadId, state] = claims.split('.');
    if (Date.now() >= Number(expires) * 1000) {
      throw new ProblemError(403, 'This archive URL has expired. Run init again for a new one.');
    }
    return { buildId, downloadId, isStored: state === STORED };
  }

  private location(ids: string[], seconds: number): string {
    const claims = [Math.floor(Date.now() / 1000) + seconds, ...ids].join('.');
    return this.settings.publicUrl + ARCHIVE_PATH.replace(':ticket', this.sign(claims));
  }

  private sign(claims: string): string {
    return `${claims}.${createHmac('sha256', this.key).update(claims).digest('hex')}`;
  }
}
