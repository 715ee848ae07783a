// What the clients would use in place of what `forkless login` wrote. It is the user's, so it is named, never edited.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { configValues } from './config-values';

/** A host's token, or the address of its modules. */
interface Setting {
  readonly block: string;
  readonly host: string;
  readonly value: string;
}

const DECISIVE = ['credentials token', 'host services modules.v1'];

const settingsIn = (text: string): Setting[] =>
  configValues(text).flatMap(([block = '', host = '', ...rest]) => {
    const value = rest.pop() ?? '';
    return DECISIVE.includes([block, ...rest].join(' ').toLowerCase())
      ? [{ block: block.toLowerCase(), host, value }]
      : [];
  });

const normalHost = (host: string): string => host.toLowerCase().replace(/:443$/, '');

const contradicted = (ours: readonly Setting[], { block, host, value }: Setting): Setting | undefined =>
  ours.find((own) => own.block === block && own.host === normalHost(host) && own.value !== value);

/** One sentence for each block that wins over `written`, which stands last in `ownFile`, one of the ordered `files`. */
export function rivalBlocks(written: string, ownFile: string, files: readonly string[]): string[] {
  const ours = settingsIn(written);
  return files.flatMap((file, index) =>
    settingsIn(readFileSync(file, 'utf8')).flatMap((theirs) => {
      const own = contradicted(ours, theirs);
      const block = `${file} has a ${theirs.block} block for ${theirs.host}`;
      if (own && own.host !== theirs.host)
        return [`${block}, which the clients pick at random in place of ${own.host}. Remove that block.`];
      return own && index > files.indexOf(ownFile)
        ? [`${block}, which wins over this login. Remove that block.`]
        : [];
    }),
  );
}

/** The `TF_TOKEN_` variables that win over `written`. Even an empty one does. */
export function rivalVariables(written: string, env: NodeJS.ProcessEnv): string[] {
  const ours = settingsIn(written);
  return Object.entries(env).flatMap(([name, value = '']) => {
    const host = /^TF_TOKEN_(.+)/.exec(name)?.[1]?.replaceAll('__', '-').replaceAll('_', '.');
    return host && contradicted(ours, { block: 'credentials', host, value }) ? [name] : [];
  });
}

/** The hosts in `written` for which `terraform login` stored a token. It would store another, which would lose. */
export function earlierClientLogins(written: string, files: readonly string[]): string[] {
  const ours = settingsIn(written);
  return files
    .filter((file) => basename(file) === 'credentials.tfrc.json')
    .flatMap((file) => settingsIn(readFileSync(file, 'utf8')))
    .flatMap((theirs) => contradicted(ours, theirs)?.host ?? []);
}
