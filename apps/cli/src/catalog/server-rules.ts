import {
  type ApiClient,
  type CatalogControl,
  type CatalogRule,
  listControls,
  listOwnControls,
  listOwnRules,
  listRules,
} from '@forkless/contracts';
import { allPages, connect, identify, type ServerOptions } from '../api/connection';

async function ownFirst<Item extends { id: string }>(
  ofOrg: Promise<Item[]> | Item[],
  ofServer: Promise<Item[]>,
) {
  const [own, builtIn] = await Promise.all([ofOrg, ofServer]);
  return [
    ...own.map((item) => ({ ...item, own: true })),
    ...builtIn
      .filter(({ id }) => !own.some((item) => item.id === id))
      .map((item) => ({ ...item, own: false })),
  ];
}

/** The server's built-in rules, after the organization's own when one is named. */
export const serverRules = (api: ApiClient, org?: string) =>
  ownFirst<CatalogRule>(
    org ? allPages((query) => api(listOwnRules, { params: { org }, query: { ...query, brief: true } })) : [],
    allPages((query) => api(listRules, { query })),
  );

export const serverControls = (api: ApiClient, org?: string) =>
  ownFirst<CatalogControl>(
    org ? allPages((query) => api(listOwnControls, { params: { org }, query })) : [],
    allPages((query) => api(listControls, { query })),
  );

/** Whom `rules` and `controls` ask, and for which organization. */
export async function catalogOwner(
  options: ServerOptions & { own?: boolean },
): Promise<[ApiClient, string?]> {
  const connection = connect({ registry: options.registry ?? process.env['FORKLESS_REGISTRY'] });
  return [connection.api, options.own ? (await identify(connection)).org : undefined];
}
