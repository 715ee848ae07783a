import { type ApiClient, type CatalogRule, listOwnRules, listRules } from '@forkless/contracts';
import { allPages } from '../api/connection';

/** The server's built-in rules, after the organization's own when one is named. */
export async function serverRules(api: ApiClient, org?: string): Promise<(CatalogRule & { own: boolean })[]> {
  const [own, builtIn] = await Promise.all([
    org ? allPages((query) => api(listOwnRules, { params: { org }, query })) : [],
    allPages((query) => api(listRules, { query })),
  ]);
  return [
    ...own.map((rule) => ({ ...rule, own: true })),
    ...builtIn
      .filter(({ id }) => !own.some((rule) => rule.id === id))
      .map((rule) => ({ ...rule, own: false })),
  ];
}
