import { isPublicRegistry } from '@forkless/model';
import { quoted } from '@forkless/policy';
import type { Settings } from '@forkless/settings';
import { Inject, Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { EnvHttpProxyAgent, fetch } from 'undici';
import { z } from 'zod';
import { ProblemError, SETTINGS } from '../core';
import { CLIENT_PATIENCE_MS } from './protocol-request';

const MAX_ANSWER_BYTES = 16 * 2 ** 20;
const LOOK_UP = /^[\w-]+\/[\w-]+\/(versions|\d[\w.+-]*\/download\/\w+\/\w+)$/;
const LOCATIONS = ['download_url', 'shasums_url', 'shasums_signature_url'];

/**
 * In mirror mode the client sends our token with every provider look-up, and may keep it across a redirect. So we
 * make the look-up ourselves, without it. The client fetches the provider itself, from where the answer says.
 */
@Injectable()
export class ProviderMirrorService implements OnApplicationShutdown {
  private readonly dispatcher = new EnvHttpProxyAgent({ maxResponseSize: MAX_ANSWER_BYTES });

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
    const origin = this.settings.providerRegistry ?? `https://${registry}`;
    try {
      return await this.ask(`${origin}/v1/providers/${path}`);
    } catch (error) {
      if (error instanceof ProblemError) throw error;
      throw new ProblemError(
        502,
        `The provider registry at ${origin} gave no usable answer. Try again shortly.`,
      );
    }
  }

  private async ask(url: string): Promise<object> {
    const response = await fetch(url, {
      dispatcher: this.dispatcher,
      signal: AbortSignal.timeout(CLIENT_PATIENCE_MS),
    });
    if (!response.ok) {
      await response.body?.cancel();
      throw response.status === 404
        ? new ProblemError(404, 'The provider registry has no such provider, version or platform.')
        : new ProblemError(502, `The provider registry answered ${response.status}. Try again shortly.`);
    }
    const answer = z.record(z.string(), z.unknown()).parse(await response.json());
    // A relative location would lead back to us.
    for (const name of LOCATIONS) {
      const location = answer[name];
      if (typeof location === 'string') answer[name] = new URL(location, response.url).href;
    }
    return answer;
  }

  onApplicationShutdown(): Promise<void> {
    return this.dispatcher.close();
  }
}
