import { getModule, listVersionUsers, type ModuleVersion } from '@forkless/contracts';
import { allPages, type ServerOptions, signedIn } from '../api/connection';
import type { Result } from '../program/result';
import { oneLine } from '../terminal/style';
import { columns, lines } from '../terminal/text';
import { moduleNamed, releaseNamed, unlessServerIsOlder } from './target';
import { usersText } from './users-text';

const standing = ({ version, published, notice, hidden }: ModuleVersion, latest: string | null): string[] => [
  version,
  oneLine(
    [
      version === latest && 'latest',
      published && `published by ${published.by} on ${published.at.slice(0, 10)}`,
      notice && `${notice.status}: ${notice.reason}`,
      hidden && `hidden: ${hidden}`,
    ]
      .filter(Boolean)
      .join('; '),
  ),
];

export async function versions(target: string, options: ServerOptions): Promise<Result> {
  const release = target.includes('@') ? releaseNamed(target) : undefined;
  const { module, path } = release ?? moduleNamed(target);
  const { api, org } = await signedIn(options);
  const view = await api(getModule, { params: { org, ...path } }).catch(unlessServerIsOlder);
  const shown = view.versions.filter(({ version }) => !release || version === release.version);
  const table = columns(shown.map((version) => standing(version, view.latest)));
  if (!release) return { json: view, text: lines(...table) };

  const params = { org, ...release.path };
  const users = await allPages((query) => api(listVersionUsers, { params, query }));
  return {
    json: { module, version: release.version, ...shown[0], users },
    text: lines(
      table[0] ?? `${module} has no version ${release.version} today.`,
      usersText(`${module} ${release.version}`, users),
    ),
  };
}
