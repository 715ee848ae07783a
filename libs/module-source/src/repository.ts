/** A git repository, whichever protocol, user or spelling leads to it. */
export interface Repository {
  /** Lower-cased, without `www.`, and with a port only where http(s) names one. Empty for a folder on disk. */
  readonly host: string;
  /** As it was spelled, without `.git` and without empty steps. */
  readonly path: string;
  /** `host/path` in lower case: two sources name one repository if they agree in this. */
  readonly id: string;
}

export const stepsOf = (path: string): string[] => path.split('/').filter((step) => step && step !== '.');

export function repositoryAt({ protocol, host, hostname, pathname }: URL): Repository {
  // A server's ssh port says nothing of its https port.
  const server = (protocol.startsWith('http') ? host : hostname)
    .toLowerCase()
    .replace(/^www\.|^ssh\.(?=github\.com$)/, '');
  const path = stepsOf(pathname)
    .join('/')
    .replace(/\/?\.git$/i, '');
  return { host: server, path, id: `${server}/${path}`.toLowerCase() };
}
