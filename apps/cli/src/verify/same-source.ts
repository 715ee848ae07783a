import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import { isPublicRegistry, moduleId, parseSource, type RemoteSource } from '@forkless/module-source';
import { isLocalSource } from './call-source';

export const cleanPath = (path: string): string => posix.join(path.replaceAll('\\', '/'), '.');

/** Whether a client would record the written source as `recorded`, its normal form. */
export function isSameSource(written: string, recorded: string): boolean {
  if (isLocalSource(written)) return isLocalSource(recorded) && cleanPath(written) === cleanPath(recorded);
  const [ours, theirs] = [parseSource(written), parseSource(recorded)];
  if (ours.kind === 'remote' && theirs.kind === 'remote') return isSameRemote(ours, theirs);
  if (ours.kind !== 'registry' || theirs.kind !== 'registry') return false;
  return (
    (ours.host === null ? isPublicRegistry(theirs.host) : ours.host === theirs.host) &&
    moduleId(ours.address) === moduleId(theirs.address) &&
    cleanPath(ours.subdir) === cleanPath(theirs.subdir)
  );
}

const SCHEME = /^[a-z][a-z0-9+]*:\/\//i;

function isSameRemote(written: RemoteSource, recorded: RemoteSource): boolean {
  const form = SCHEME.test(written.location) ? asUrl : asShorthand;
  return form(written) === form(recorded);
}

const asUrl = ({ getter, location, subdir, query }: RemoteSource): string =>
  [getter, location, cleanPath(subdir), query].join('\n');

/**
 * The clients expand a short form, such as `github.com/acme/net` or an S3 host name, into a URL. That adds a scheme
 * and `.git`, moves a bucket's name and sorts the query, but keeps the words.
 */
function asShorthand({ location, subdir, query }: RemoteSource): string {
  const words = unescape(`${location.replace(SCHEME, '')}/${cleanPath(subdir)}`).split(/[/\\:.@]/);
  const parameters = new URLSearchParams(query);
  parameters.sort();
  return [...words.filter((word) => word && word !== 'git').sort(), parameters.toString()].join('\n');
}
