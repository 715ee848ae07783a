const NUMBER = '(?:0|[1-9]\\d{0,14})';
const FULL = new RegExp(`^v?(${NUMBER}(?:\\.${NUMBER}){2}(?:-[0-9a-z.-]+)?(?:\\+[0-9a-z.-]+)?)$`, 'i');
// A longer number by itself is a date, or the start of a commit's id.
const SHORT = new RegExp(`^v?(?:(${NUMBER}\\.${NUMBER})|(0|[1-9]\\d{0,2}))$`, 'i');

/** `v1.4` as 1.4.0 and `v1` as 1.0.0, which is how the clients and OpenTofu's registry read them. */
export function shortVersion(text: string): string | undefined {
  const [, two, one] = SHORT.exec(text) ?? [];
  return two ? `${two}.0` : one && `${one}.0.0`;
}

/** The version that a tag such as `v1.2.3` or `1.2` stands for. */
export const tagVersion = (tag: string): string | undefined => FULL.exec(tag)?.[1] ?? shortVersion(tag);
