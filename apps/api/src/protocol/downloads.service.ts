import { hashSecret } from '@forkless/accounts';
import { Database } from '@forkless/db';
import type { Refusal } from '@forkless/model';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { ClientAddresses, ProblemError, TokenAuthenticator } from '../core';
import { secretOf } from '../core/auth/credential';
import { mayDownload, tokenDenial } from './admit';
import { ArchiveTickets } from './archive-tickets';
import { type Downloader, type DownloadFacts, DownloadLog } from './download-log';
import { type DownloadQuestion, type DownloadRequest, DownloadResolver } from './download-resolver';
import { CLIENT_PATIENCE_MS, type SourceForm } from './protocol-request';

interface Answer {
  readonly facts: DownloadFacts;
  readonly location: string;
  readonly until: number;
}

/** Policy is checked on every use. This bounds only how late a new upstream version or signing key is seen. */
const REUSE_MS = 250;
/** Clients set no time limit on a URL source, but most proxies do, at a minute. */
const PROXY_PATIENCE_MS = 50_000;
const MAX_ATTEMPTS = 5;
const LONGEST_CLIENT = 200;

/** No answer leaves before its record is committed, and no record is committed under a policy that has changed. */
@Injectable()
export class DownloadsService {
  private readonly answers = new LRUCache<string, Answer>({
    max: 2000,
    maxSize: 2 * 2 ** 20,
    sizeCalculation: (_, key) => key.length,
  });

  constructor(
    private readonly db: Database,
    private readonly tokens: TokenAuthenticator,
    private readonly addresses: ClientAddresses,
    private readonly resolver: DownloadResolver,
    private readonly tickets: ArchiveTickets,
    private readonly log: DownloadLog,
  ) {}

  /** The signed URL of the archive. */
  async locate(request: DownloadRequest, form: SourceForm): Promise<string> {
    const deadline = Date.now() + (form === 'url' ? PROXY_PATIENCE_MS : CLIENT_PATIENCE_MS);
    const auth = await this.tokens.authenticate(request.headers.authorization);
    if (!mayDownload(auth)) return this.refuse(request, form, tokenDenial(auth, form));
    const downloader = this.downloader(request, auth.token.id);
    const key = `${auth.organization.id} ${request.url} ${request.host}`;
    const known = this.answers.get(key);
    if (known && Date.now() < known.until && (await this.log.record(known.facts, downloader))) {
      return known.location;
    }
    return this.answer({ request, tenant: auth.organization, form, deadline }, downloader, key);
  }

  /** Records a refusal, and throws it. A token that was once valid counts: its organization wants to know of its use. */
  async refuse(request: DownloadRequest, form: SourceForm, denial: Refusal | ProblemError): Promise<never> {
    const secret = secretOf(request.headers.authorization);
    const token =
      secret &&
      (await this.db.accessToken.findUnique({
        where: { secretHash: hashSecret(secret) },
        select: { id: true, organization: { select: { id: true, slug: true } } },
      }));
    if (token) {
      const question = { request, tenant: token.organization, form, deadline: 0, denial };
      await this.answer(question, this.downloader(request, token.id), '');
    }
    throw denial;
  }

  private async answer(question: DownloadQuestion, downloader: Downloader, key: string): Promise<string> {
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      const { facts, validUntil, result } = await this.resolver.resolve(question);
      const downloadId = Date.now() < validUntil && (await this.log.record(facts, downloader));
      if (!downloadId) continue;
      if (result instanceof Error) throw result;
      if (!result.archive) return this.tickets.forRunning(result.id, downloadId);
      const location = this.tickets.forStored(result.id, result.archive.digest);
      this.answers.set(key, { facts, location, until: Math.min(validUntil, Date.now() + REUSE_MS) });
      return location;
    }
    throw new ProblemError(503, "The organization's policy kept changing during this download. Try again.", {
      retryAfterSeconds: 1,
    });
  }

  private downloader(request: DownloadRequest, tokenId: string): Downloader {
    const client = request.headers['user-agent']?.slice(0, LONGEST_CLIENT) ?? '';
    return { tokenId, client, ip: this.addresses.of(request) ?? '' };
  }
}
