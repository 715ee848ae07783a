import { readdirSync } from 'node:fs';
import { sortVersions } from '@forkless/model';
import { installPath } from '@forkless/settings';
import { readFolder, type SourcePackage, type Upstream } from '@forkless/upstream';

export type Texts = Readonly<Record<string, string>>;

const FIXTURES = 'tools/src/golden/fixtures';

/** The files of one folder of `fixtures`. */
export function fixture(name: string): Texts {
  const { files } = readFolder(installPath(FIXTURES, name));
  return Object.fromEntries([...files].map(([path, { content }]) => [path, Buffer.from(content).toString()]));
}

/** Its date and modes are fixed here, since each checkout gives the files others. */
export const packageOf = (texts: Texts): SourcePackage => ({
  files: new Map(
    Object.entries(texts).map(([path, text]) => [
      path,
      { content: Buffer.from(text), executable: path.endsWith('.sh') },
    ]),
  ),
  date: '2024-05-06T07:08:09.000Z',
  commit: '0123456789abcdef0123456789abcdef01234567',
});

/** Serves `fixtures/registry/<name>/<version>`. */
export const fixtureRegistry: Upstream = {
  listVersions: async (address) => ({
    address,
    versions: sortVersions(readdirSync(installPath(FIXTURES, 'registry', address.name))),
  }),
  fetchPackage: async ({ name }, version) => packageOf(fixture(`registry/${name}/${version}`)),
};
