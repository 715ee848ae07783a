import { checkAddress, type ModuleAddress } from '@forkless/model';
import type { FastifyRequest } from 'fastify';

export type ProtocolRequest<Extra = unknown> = FastifyRequest<{ Params: { label?: string } & Extra }>;

export type ModuleRequest<Extra = unknown> = ProtocolRequest<
  { ns: string; name: string; provider: string } & Extra
>;

export const MIRROR_PREFIX = '/_/mirror/';

/** A path by the `Host` header, and under a host's prefix. */
export const onEveryHost = (...paths: string[]): string[] =>
  paths.flatMap((path) => [path, `/_/:label${path}`]);

export const prefixOf = ({ params: { label } }: ProtocolRequest): string =>
  label === undefined ? '' : `/_/${encodeURIComponent(label)}`;

/** A ruleset's name follows the namespace after a double hyphen. */
export function splitRuleset(ns: string): [namespace: string, ruleset: string | null] {
  const at = ns.indexOf('--');
  return at < 0 ? [ns, null] : [ns.slice(0, at), ns.slice(at + 2)];
}

export const addressOf = ({ params: { ns, name, provider } }: ModuleRequest): ModuleAddress =>
  checkAddress({ namespace: splitRuleset(ns)[0], name, provider });

/** Dependabot appends this to a source as it stands, so also after a query. */
const APPENDED_MARK = /\?(terraform|opentofu)-get=1$/;

export function queryOf({ url }: FastifyRequest): URLSearchParams {
  const at = url.indexOf('?');
  return new URLSearchParams(at < 0 ? '' : url.slice(at).replace(APPENDED_MARK, '&terraform-get=1'));
}

/** Where the client looks for a URL source's location. Only Dependabot, for OpenTofu, has a header of its own. */
export const locationHeader = ({ url }: FastifyRequest): string =>
  url.endsWith('?opentofu-get=1') ? 'x-opentofu-get' : 'x-terraform-get';

/** The client has closed its connection, so no answer can reach it. */
export const hasLeft = ({ socket }: FastifyRequest): boolean => socket.destroyed;

/** A client gives up on a registry request after 10 s, and then shows nothing of ours. */
export const CLIENT_PATIENCE_MS = 7000;
