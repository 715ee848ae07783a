import {
  exactVersion,
  type ModuleAddress,
  moduleId,
  parseAddress,
  sortVersions,
  spelled,
  unknownVersion,
} from '@forkless/model';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { type Access, identityOf } from '../net/guard';
import { type HttpAnswer, request } from '../net/http';
import { packageLimits } from '../package/limits';
import { unavailable, unknownModule, unlessTurnedDown } from '../refusals';
import type { Releases, SourcePackage, Upstream } from '../upstream';
import { byVersion, downloadNames } from '../version-names';
import { fetchLocation } from './fetch-location';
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

function locationIn(answer: HttpAnswer | undefined): Location | undefined {
  if (!answer?.found) return undefined;
  const text = answer.headers['x-terraform-get']?.toString() ?? readAnswer(answer, downloadSchema)?.location;
  return text === undefined ? undefined : parseLocation(text, answer.url);
}

// Not in the class, since an organization's upstream is opened anew for each use.
const services = new LRUCache<string, URL>({ max: 1000, ttl: 60 * 60_000 });
const listedNames = new LRUCache<string, ReadonlyMap<string, string>>({
  maxSize: 20_000,
  sizeCalculation: ({ size }) => size + 10,
});

/** A server that speaks the module registry protocol. */
export class RegistryUpstream implements Upstream {
  private readonly key: string;

  constructor(
    private readonly url: URL,
    private readonly access: Access,
  ) {
    this.key = `${identityOf(access)} ${url.href}`;
  }

  async listVersions(address: ModuleAddress, signal?: AbortSignal): Promise<Releases> {
    const found = await this.find(address, signal);
    return { address: found.address, versions: sortVersions(found.names.keys()) };
  }

  async fetchPackage(address: ModuleAddress, version: string, signal?: AbortSignal): Promise<SourcePackage> {
    const location =
      (await this.guessLocation(address, version, signal)) ??
      (await this.lookUpLocation(address, version, signal));
    return fetchLocation(location, this.access, signal);
  }

  /** Asks where its modules are. Undefined when the server answers, but not as a module registry. */
  async discover(signal?: AbortSignal): Promise<URL | undefined> {
    const discovery = await this.get(new URL('.well-known/terraform.json', this.url), signal);
    const path = readAnswer(discovery, discoverySchema)?.['modules.v1'];
    const url = path === undefined ? null : URL.parse(path.replace(/\/?$/, '/'), discovery.url.href);
    const service = url?.protocol.startsWith('http') ? url : undefined;
    services.set(this.key, service);
    return service;
  }

  private get(url: URL, signal?: AbortSignal): Promise<HttpAnswer> {
    return request(url, this.access, { signal, limit: packageLimits.answerBytes });
  }

  private async discoverOrRefuse(signal?: AbortSignal): Promise<URL> {
    const service = await this.discover(signal);
    if (!service) throw noRegistry(this.url);
    return service;
  }

  /** Most registries name a version as we do, which saves listing them all again. */
  private async guessLocation(address: ModuleAddress, version: string, signal?: AbortSignal) {
    const name = listedNames.get(`${this.key} ${moduleId(address)}`)?.get(version) ?? exactVersion(version);
    if (!name) return undefined;
    const service = services.get(this.key) ?? (await this.discoverOrRefuse(signal));
    const url = new URL(`${spelled(address)}/${name}/download`, service);
    return locationIn(await this.get(url, signal).catch(unlessTurnedDown));
  }

  private async lookUpLocation(address: ModuleAddress, version: string, signal?: AbortSignal) {
    const { base, names } = await this.find(address, signal);
    let answer: HttpAnswer | undefined;
    for (const name of downloadNames(names.get(version), version))
      if (!answer?.found) answer = await this.get(new URL(`${name}/download`, base), signal);
    const location = locationIn(answer);
    if (location) return location;
    if (answer?.found) throw noRegistry(answer.url);
    throw unknownVersion(
      moduleId(address),
      version,
      [...names.keys()].filter((other) => other !== version),
    );
  }

  private async find(asked: ModuleAddress, signal?: AbortSignal) {
    const remembered = services.get(this.key);
    const attempt = remembered && this.findAt(remembered, asked, signal);
    const known = await attempt?.catch((error: unknown) => {
      // The registry may have moved its modules, so the next request asks where they are.
      services.delete(this.key);
      throw error;
    });
    if (known) return known;
    const service = await this.discoverOrRefuse(signal);
    const found = service.href !== remembered?.href && (await this.findAt(service, asked, signal));
    if (!found) throw unknownModule(asked, new URL(this.url.origin));
    return found;
  }

  private async findAt(service: URL, asked: ModuleAddress, signal?: AbortSignal) {
    for (const spelling of new Set([spelled(asked), moduleId(asked)])) {
      const base = new URL(`${spelling}/`, service);
      const answer = await this.get(new URL('versions', base), signal);
      const module = answer.found ? parseAnswer(answer, versionsSchema).modules[0] : undefined;
      if (!module) continue;
      const names = await byVersion(module.versions?.map(({ version }) => version) ?? []);
      listedNames.set(`${this.key} ${moduleId(asked)}`, names);
      return { address: parseAddress(spelling), base, names };
    }
    return undefined;
  }
}
