import {
  embeddable,
  isIdentifier,
  quote,
  quoteFragment,
  spliceText,
  tokenize,
  toLiteral,
  type Token,
} from '@forkless/hcl';
import { EditError } from '../errors';
import { asOperand } from '../operations/read-path';
import { formatPath, parsePath, type Path } from '../paths';
import { parseEditPath } from '../selectors';
import { itemType } from './params';
import {
  isWhole,
  paramValue,
  placeholdersIn,
  renderText,
  substitute,
  textOf,
  type Placeholder,
  type PlaceholderScope,
} from './placeholders';

/** Where a placeholder stands. `partial` is inside a name or after a dot. */
interface Spot {
  readonly place: 'code' | 'partial' | 'quoted' | 'heredoc';
  readonly before: Token | undefined;
  readonly after: Token | undefined;
}

/** Lexes the template with a name in place of each placeholder, so that no guess is made about quotes. */
function spotsOf(template: string): Map<number, Spot> {
  const placeholders = placeholdersIn(template);
  const spots = new Map<number, Spot>();
  if (placeholders.length === 0) return spots;
  const masks = placeholders.map(({ start, end }) => ({ start, end, text: '_'.repeat(end - start) }));
  const tokens = tokenize(`${spliceText(template, masks)}\n`);
  const templates: Spot['place'][] = [];
  let next = 0;
  tokens.forEach(({ token, start, end }, i) => {
    if (token === 'quote' || token === 'heredoc') templates.push(token === 'quote' ? 'quoted' : token);
    if (token === 'quoteEnd' || token === 'heredocEnd') templates.pop();
    for (let found; (found = placeholders[next]) && found.start < end; next++) {
      if (token !== 'name' && token !== 'text')
        throw new EditError('a placeholder cannot stand in a comment or a heredoc marker. Move it');
      const [before, after] = [tokens[i - 1]?.token, tokens[i + 1]?.token];
      const alone = found.start === start && found.end === end && before !== '.';
      const place = token === 'text' ? (templates.at(-1) ?? 'quoted') : alone ? 'code' : 'partial';
      spots.set(found.start, { place, before, after });
    }
  });
  return spots;
}

const OPENS_A_VALUE = new Set([undefined, '=', '(', '[', ',', '${']);
const ENDS_A_VALUE = new Set(['newline', ')', ']', '}', ',', 'sequenceEnd']);

/** HCL with its placeholders filled. With `asReference`, parameters that are paths and types stand bare. */
export function renderCode(template: string, scope: PlaceholderScope, asReference = false): string {
  if (scope.verbatim) return template;
  const spots = spotsOf(template);
  return substitute(template, (placeholder, before) => {
    const spot = spots.get(placeholder.start) ?? { place: 'code', before: undefined, after: undefined };
    if (spot.place === 'quoted' || spot.place === 'heredoc')
      return inTemplate(before, placeholder, spot, scope);
    if (placeholder.kind === 'arg') {
      if (spot.place === 'partial')
        throw new EditError('an {{ arg }} placeholder is an expression, and cannot be part of a name');
      const code = textOf(placeholder, scope);
      return (
        before +
        (OPENS_A_VALUE.has(spot.before) && ENDS_A_VALUE.has(spot.after ?? '')
          ? embeddable(code)
          : asOperand(code))
      );
    }
    const text = textOf(placeholder, scope);
    if (placeholder.kind === 'block') {
      if (placeholder.name === 'address' || placeholder.name === 'instance')
        return before + checkedAddress(text, scope);
      const isName = spot.place === 'partial' || spot.after === '.' || spot.after === '=';
      return isName ? appendName(before, text, spot) : before + quote(text);
    }
    const value = paramValue(scope, placeholder.name);
    const definition = scope.definitions[placeholder.name];
    const type = asReference && typeof value === 'string' && definition ? itemType(definition) : '';
    const path = type === 'path' || type === 'resource_type' ? parsePath(text) : undefined;
    if (path) return before + (spot.place === 'code' && isWhole(template) ? text : formatPath(path));
    return spot.place === 'partial' ? appendName(before, text, spot) : before + toLiteral(value);
  });
}

function checkedAddress(address: string, { block }: PlaceholderScope): string {
  if (isIdentifier(block.type) && isIdentifier(block.name) && parsePath(block.address)) return address;
  throw new EditError(
    "the block's labels are no valid names, so code cannot refer to it. Correct the module",
  );
}

function appendName(before: string, text: string, spot: Spot): string {
  const startsName = !/[\w-]$/.test(before.slice(-1));
  if (isIdentifier(startsName ? text : `a${text}`)) return before + text;
  if (spot.before === '.' && before.endsWith('.')) return `${before.slice(0, -1)}[${quote(text)}]`;
  throw new EditError(
    `${quote(text.slice(0, 100))} cannot be part of a name. Use letters, digits, "_" and "-"`,
  );
}

function inTemplate(
  before: string,
  placeholder: Placeholder,
  { place }: Spot,
  scope: PlaceholderScope,
): string {
  const text = textOf(placeholder, scope);
  if (placeholder.kind !== 'arg' && place === 'quoted') return before + quoteFragment(text);
  // A "$" just before would turn the interpolation into an escape.
  const lead = before.endsWith('$') ? `${before.replace(/\$+$/, (dollars) => `\${"${dollars}"}`)}` : before;
  return `${lead}\${${placeholder.kind === 'arg' ? embeddable(text) : quote(text)}}`;
}

/** `read` is `parsePath` for a reference, which can pick no nested block. */
export function renderPath(template: string, scope: PlaceholderScope, read = parseEditPath): Path {
  const isText = scope.verbatim || isWhole(template);
  const code = isText ? renderText(template, scope) : renderCode(template, scope, true);
  const path = read(code);
  if (path) return path;
  throw new EditError(
    `${quote(code.slice(0, 100))} is no path. Write one such as spec[0].replicas or tags["Owner"]`,
  );
}

/** Top-level blocks, without the arguments whose whole value is an `{{ arg }}` that the matched block lacks. */
export function renderBlocks(template: string, scope: PlaceholderScope): string {
  if (scope.verbatim) return template;
  const spots = spotsOf(template);
  const unset = placeholdersIn(template).flatMap((placeholder) => {
    const spot = spots.get(placeholder.start);
    if (
      placeholder.kind !== 'arg' ||
      spot?.place !== 'code' ||
      scope.block.arg(placeholder.path) !== undefined
    )
      return [];
    const start = template.lastIndexOf('\n', placeholder.start) + 1;
    const isWholeLine =
      spot.after === 'newline' && /^[\w-]+\s*=$/.test(template.slice(start, placeholder.start).trim());
    return isWholeLine
      ? [{ start, end: template.indexOf('\n', placeholder.end) + 1 || template.length, text: '' }]
      : [];
  });
  return renderCode(spliceText(template, unset), scope);
}
