/** The secret in an `Authorization` header. `.netrc` sends it as Basic's password, under any login. */
export function secretOf(authorization: string | undefined): string | undefined {
  const [scheme, value] = authorization?.split(/ +/) ?? [];
  if (scheme?.toLowerCase() === 'bearer') return value;
  if (scheme?.toLowerCase() !== 'basic' || !value) return undefined;
  const pair = Buffer.from(value, 'base64').toString();
  return pair.slice(pair.lastIndexOf(':') + 1).trim();
}
