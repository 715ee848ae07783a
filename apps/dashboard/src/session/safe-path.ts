const BASE = 'http://dashboard.invalid';

/** Where to go after signing in: a path on this site, whatever the link said. */
export function safePath(wanted: unknown): string {
  if (typeof wanted !== 'string' || !wanted.startsWith('/') || !URL.canParse(wanted, BASE)) return '/';
  const { origin, pathname, search } = new URL(wanted, BASE);
  return origin === BASE && !pathname.startsWith('//') ? pathname + search : '/';
}

export const withNext = (page: string, next: string) =>
  next === '/' ? page : `${page}?${new URLSearchParams({ next })}`;

export const signInHref = (next: string) => withNext('/sign-in', next);
