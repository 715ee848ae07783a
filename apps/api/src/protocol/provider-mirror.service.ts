import { isPublicRegistry } from '@forkless/model';
import { quoted } from '@forkless/policy';
import type { Settings } from '@forkless/settings';
import { request, timeLimit, Unavailable, unguardedAccess } from '@forkless/upstream';
import { Inject, Injectable } from '@nestjs/common';
import { z } from 'zod';
import { ProblemError, SETTINGS } from '../core';
import { CLIENT_PATIENCE_MS } from './protocol-request';

const ANSWER_BYTES = { max: 16 * 2 ** 20, text: '16 MB for an answer' };
const LOOK_UP = /^[\w-]+\/[\w-]+\/(versions|\d[\w.+-]*\/download\/\w+\/\w+)$/;
const LOCATIONS = ['download_url', 'shasums_url', 'shasums_signature_url'];

/**
 * In mirror mode the client sends our token with every provider look-up, and may keep it across a redirect. So we
 * make the look-up ourselves, without it. The client fetches the provider itself, from where the answer says.
 */
@Injectable()
export class ProviderMirrorService {
  constructor(@Inject(SETTINGS) private readonly settings: Settings) {}

  async lookUp(registry: string, path: string): Promise<object> {
    if (!isPublicRegistry(registry)) {
      const known = 'registry.terraform.io or registry.opentofu.org';
      throw new ProblemError(
        400,
        `Mirror mode does not know ${quoted(registry)}. Name ${known} in providers.v1.`,
      );
    }
    if (!LOOK_UP.test(path))
      throw new ProblemError(404, 'This is no look-up of the provider registry protocol.');
    const url = new URL(`${this.settings.providerRegistry ?? `https://${registry}`}/v1/providers/${path}`);
    try {
      return await this.ask(url);
    } catch (error) {
      if (error instanceof ProblemError) throw error;
      const why = error instanceof Unavailable ? ` (${error.what}). ${error.cure}` : '. Try again shortly.';
      throw new ProblemError(502, `The provider registry at ${url.origin} gave no usable answer${why}`);
    }
  }

  private async ask(url: URL): Promise<object> {
    const response = await request(url, unguardedAccess(url, this.settings.proxy), {
      signal: timeLimit(CLIENT_PATIENCE_MS),
      limit: ANSWER_BYTES,
    });
    if (!response.found)
      throw new ProblemError(404, 'The provider registry has no such provider, version or platform.');
    const answer = z
      .record(z.string(), z.unknown())
      .parse(JSON.parse(new TextDecoder().decode(response.body)));
    // A relative location would lead back to us.
    for (const name of LOCATIONS) {
      const location = answer[name];
      if (typeof location === 'string') answer[name] = new URL(location, response.url).href;
    }
    return answer;
  }
}
