import { createHash } from 'node:crypto';
import {
  type ModuleAddress,
  moduleId,
  parseAddress,
  sortVersions,
  spelled,
  unknownVersion,
} from '@forkless/model';
import { z } from 'zod';
import { readCommit } from '../git/read-commit';
import { NoRepository } from '../git/relay';
import type { Access } from '../net/guard';
import { type HttpAnswer, request } from '../net/http';
import { packageLimits } from '../package/limits';
import { readArchive } from '../package/read-archive';
import { unavailable, unknownModule } from '../refusals';
import type { Releases, SourcePackage, Upstream } from '../upstream';
import { byVersion, downloadNames } from '../version-names';
import { type Location, parseLocation } from './location';

const discoverySchema = z.object({ 'modules.v1': z.string() });
const versionsSchema = z.object({
  modules: z.array(z.object({ versions: z.array(z.object({ version: z.string() })).nullish() })),
});
// OpenTofu's registry is static files, so it answers in the body rather than in a header.
const downloadSchema = z.object({ location: z.string() });

const noRegistry = ({ host }: URL) => unavailable(`${host} does not answer as a module registry`);

function readAnswer<T>({ body }: HttpAnswer, schema: z.ZodType<T>): T | undefined {
  try {
    return schema.parse(JSON.parse(new TextDecoder().decode(body)));
  } catch {
    return undefined;
  }
}

function parseAnswer<T>(answer: HttpAnswer, schema: z.ZodType<T>): T {
  const value = readAnswer(answer, schema);
  if (value === undefined) throw noRegistry(answer.url);
  return value;
}

/** A server that speaks the module registry protocol. */
export class RegistryUpstream implements Upstream {
  constructor(
    private readonly url: URL,
    private readonly access: Access,
  ) {}

  async listVersions(address: ModuleAddress, signal?: AbortSignal): Promise<Releases> {
    const found = await this.find(address, signal);
    return { address: found.address, versions: sortVersions(found.names.keys()) };
  }

  async fetchPackage(address: ModuleAddress, version: string, signal?: AbortSignal): Promise<SourcePackage> {
    const { base, names } = await this.find(address, signal);
    let answer: HttpAnswer | undefined;
    for (const name of downloadNames(names.get(version), version))
      if (!answer?.found) answer = await this.get(new URL(`${name}/download`, base), signal);
    if (!answer?.found) {
      throw unknownVersion(
        moduleId(address),
        version,
        [...names.keys()].filter((other) => other !== version),
      );
    }
    const location =
      answer.headers['x-terraform-get']?.toString() ?? parseAnswer(answer, downloadSchema).location;
    return this.download(parseLocation(location, answer.url), signal);
  }

  /** Where its modules are. Undefined when the server answers, but not as a module registry. */
  async discover(signal?: AbortSignal): Promise<URL | undefined> {
    const discovery = await this.get(new URL('.well-known/terraform.json', this.url), signal);
    const path = readAnswer(discovery, discoverySchema)?.['modules.v1'];
    const service = path === undefined ? null : URL.parse(path.replace(/\/?$/, '/'), discovery.url.href);
    return service?.protocol.startsWith('http') ? service : undefined;
  }

  private get(url: URL, signal?: AbortSignal): Promise<HttpAnswer> {
    return request(url, this.access, { signal, limit: packageLimits.answerBytes });
  }

  private async find(asked: ModuleAddress, signal?: AbortSignal) {
    const service = await this.discover(signal);
    if (!service) throw noRegistry(this.url);
    for (const spelling of new Set([spelled(asked), moduleId(asked)])) {
      const base = new URL(`${spelling}/`, service);
      const answer = await this.get(new URL('versions', base), signal);
      const module = answer.found ? parseAnswer(answer, versionsSchema).modules[0] : undefined;
      if (!module) continue;
      const names = await byVersion(module.versions?.map(({ version }) => version) ?? []);
      return { address: parseAddress(spelling), base, names };
    }
    throw unknownModule(asked);
  }

  private async download(location: Location, signal?: AbortSignal): Promise<SourcePackage> {
    const { url, subdir } = location;
    const gone = () => unavailable('nothing is at the location that it gave for this version');
    if (location.kind === 'git') {
      return readCommit({ url, access: this.access, signal }, location.ref, subdir).catch(
        (error: unknown) => {
          throw error instanceof NoRepository ? gone() : error;
        },
      );
    }
    const { found, body } = await request(url, this.access, { signal, limit: packageLimits.packedBytes });
    if (!found) throw gone();
    if (location.sha256 && createHash('sha256').update(body).digest('hex') !== location.sha256) {
      throw unavailable('its archive does not match the checksum that it gave');
    }
    return { ...(await readArchive(body, subdir)), commit: null };
  }
}
