import type { HttpAnswer } from '../net/http';

const HEAD_BYTES = 256 * 1024;
const ATTRIBUTE = /\s(name|content)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'>]+))/gi;
const ENTITY = /&(?:amp|#(\d{1,3})|#x([0-9a-f]{1,2}));/gi;

const unescaped = (text: string): string =>
  text.replace(ENTITY, (_, decimal?: string, hex = '26') =>
    String.fromCharCode(decimal ? Number(decimal) : parseInt(hex as string, 16)),
  );

function inMetaTag(body: Buffer): string | undefined {
  const page = body.toString('utf8', 0, HEAD_BYTES).trimStart();
  // An archive may hold such a page, uncompressed.
  if (!page.startsWith('<')) return undefined;
  const [head = ''] = page.replace(/<!--[^]*?(-->|$)/g, '').split(/<body\b|<\/head\b/i);
  for (const [tag] of head.matchAll(/<meta\s[^<>]*>/gi)) {
    const attributes = new Map(
      [...tag.matchAll(ATTRIBUTE)].map(([, name = '', ...value]) => [name.toLowerCase(), value.join('')]),
    );
    const content = attributes.get('content');
    if (attributes.get('name') === 'terraform-get' && content) return unescaped(content);
  }
  return undefined;
}

/** Where an answer to `terraform-get=1` points: as in go-getter, by a header, or else by a meta tag in the page's head. */
export const nextLocation = ({ headers, body }: HttpAnswer): string | undefined =>
  headers['x-terraform-get']?.toString() || inMetaTag(body);
