const NOT_SHIPPED = /^_?(examples?|tests?)$/i;

/** Examples and tests are patched only if something calls them. `modules/test` is a module of that name. */
export function isExampleOrTest(dir: string): boolean {
  const segments = dir.split('/');
  return segments.some((segment, i) => NOT_SHIPPED.test(segment) && segments[i - 1] !== 'modules');
}

/** Where callers expect modules: a file that does not parse there refuses the build. */
export function isPublic(dir: string): boolean {
  return dir === '.' || dir.split('/')[0] === 'modules';
}
