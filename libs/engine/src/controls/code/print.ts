import { indentUnit, type HclFile } from '@forkless/hcl';
import { call, tuple, type Code, type CodeOf } from './code';
import { keyText, loopNames, needsParens, oneLine, spread } from './one-line';
import { piecesOf } from './text-pieces';

const MAX_COLUMNS = 120;
/** Deeper than this, breaking lines only pushes the code further to the right. */
const MIN_ROOM = 16;

/** Where an expression stands. */
interface Place {
  /** The columns that a line at this depth has. */
  readonly width: number;
  /** The columns of one indent. */
  readonly step: number;
  /** What else stands on its first and on its last line. */
  readonly before: number;
  readonly after: number;
}

/**
 * The code as the value of an argument, broken so that no line passes 120 columns. `depth` counts the blocks
 * around the argument, and `name` is the longest name that its `=` lines up with. The lines are not indented:
 * the edits of `@forkless/hcl` do that, as `terraform fmt` would.
 */
export function printArgument(code: Code, file: HclFile, depth: number, name: string): string {
  const step = indentUnit(file).replaceAll('\t', '    ').length;
  return print(code, { width: MAX_COLUMNS - depth * step, step, before: `${name} = `.length, after: 0 });
}

const inside = ({ width, step }: Place, before = 0, after = 0): Place => ({
  width: width - step,
  step,
  before,
  after,
});

const beside = (place: Place, before: number, after = 0): Place => ({
  ...place,
  before: place.before + before,
  after: place.after + after,
});

const fits = (text: string, { width, before, after }: Place): boolean =>
  before + text.length + after <= width;

function print(code: Code, place: Place): string {
  const line = oneLine(code);
  return fits(line, place) || place.width < MIN_ROOM ? line : broken(code, place);
}

/** A broken operator brings parentheses of its own. */
function operand(parent: Code, child: Code, place: Place, side?: 'left' | 'right'): string {
  if (!needsParens(parent, child, side)) return print(child, place);
  const line = `(${oneLine(child)})`;
  return fits(line, place) || place.width < MIN_ROOM ? line : parenthesised(child, place);
}

function parenthesised(code: Code, place: Place): string {
  return `(\n${spreadOut(code, inside(place))}\n)`;
}

/** Code on lines of its own, inside brackets, where a line end means nothing. */
function spreadOut(code: Code, place: Place): string {
  if (fits(oneLine(code), place) || place.width < MIN_ROOM) return oneLine(code);
  if (code.kind === 'conditional') {
    const branch = (part: Code): string => operand(code, part, { ...place, before: 2 });
    return `${operand(code, code.condition, place)}\n? ${branch(code.whenTrue)}\n: ${branch(code.whenFalse)}`;
  }
  if (code.kind !== 'binary') return broken(code, place);
  const lines: string[] = [];
  let left: Code = code;
  for (; left.kind === 'binary' && left.operator === code.operator; left = left.left) {
    lines.unshift(
      `${code.operator} ${operand(code, left.right, { ...place, before: code.operator.length + 1 }, 'right')}`,
    );
  }
  return [operand(code, left, place), ...lines].join('\n');
}

function broken(code: Code, place: Place): string {
  switch (code.kind) {
    case 'literal':
    case 'template':
      return brokenText(code, place);
    case 'variable':
      return code.name;
    case 'attr':
    case 'index':
    case 'splat':
      return brokenStep(code, place);
    case 'parens':
      return parenthesised(code.inner, place);
    case 'call':
      return brokenCall(code, place);
    case 'tuple':
      return `[\n${code.items.map((item) => `${print(item, inside(place, 0, 1))},\n`).join('')}]`;
    case 'object': {
      const keys = code.items.map(({ key }) => keyText(key));
      const at = inside(place, keys.reduce((widest, key) => Math.max(widest, key.length), 0) + ' = '.length);
      return `{\n${code.items.map(({ value }, i) => `${keys[i]} = ${print(value, at)}\n`).join('')}}`;
    }
    case 'for':
      return brokenLoop(code, place);
    case 'unary':
      return code.operator + operand(code, code.operand, beside(place, 1), 'right');
    case 'binary':
    case 'conditional':
      return parenthesised(code, place);
  }
}

function brokenText(code: CodeOf<'literal' | 'template'>, place: Place): string {
  const line = oneLine(code);
  if (!line.startsWith('"')) return line;
  if (fits(line, inside(place))) return `(\n${line}\n)`;
  const { separator, pieces } = piecesOf(code, place.width - place.step - ','.length);
  return `join(${oneLine(separator)}, ${broken(tuple(pieces), place)})`;
}

function brokenStep(code: CodeOf<'attr' | 'index' | 'splat'>, place: Place): string {
  const step =
    code.kind === 'attr' ? `.${code.name}` : code.kind === 'splat' ? '[*]' : `[${oneLine(code.key)}]`;
  if (code.kind === 'index' && step.length > MIN_ROOM)
    return `${operand(code, code.object, { ...place, after: 1 })}[\n${spreadOut(code.key, inside(place))}\n]`;
  // A plain reference has nowhere to break, but may fit on a line of its own.
  if (place.before > 0 && fits(oneLine(code), inside(place))) return parenthesised(code, place);
  return operand(code, code.object, beside(place, 0, step.length)) + step;
}

/** A list in a call, or in calls around each other, opens on the call's own line: `anytrue([`. */
function opensList(code: Code | undefined): boolean {
  if (code?.kind === 'call') return code.args.length === 1 && !code.expands && opensList(code.args[0]);
  return code?.kind === 'tuple' || code?.kind === 'for' || code?.kind === 'object';
}

function brokenCall(code: CodeOf<'call'>, place: Place): string {
  const { name, args, expands } = code;
  const [first, ...others] = args;
  const tail = oneLine(call('', 0, ...others)).slice('(0'.length);
  if (
    first &&
    !expands &&
    opensList(first) &&
    tail.length <= MIN_ROOM &&
    fits(`${name}(${' '.repeat(MIN_ROOM)}`, place)
  )
    return `${name}(${broken(first, beside(place, name.length + 1, tail.length))}${tail}`;
  const lines = args.map((arg, i) => {
    const text = print(arg, inside(place, 0, '...'.length));
    return i < args.length - 1 ? `${text},` : expands ? spread(arg, text) : text;
  });
  return `${name}(\n${lines.join('\n')}\n)`;
}

function brokenLoop(code: CodeOf<'for'>, place: Place): string {
  const { collection, key, grouped, value, condition } = code;
  const names = loopNames(code);
  const head = inside(place, names.length, ' :'.length);
  const over =
    collection.kind === 'conditional'
      ? print({ kind: 'parens', inner: collection }, head)
      : print(collection, head);
  const result = key
    ? `=> ${print(value, inside(place, '=> '.length, '...'.length))}`
    : spreadOut(value, inside(place));
  const keyed = key && print(key, inside(place));
  const entry =
    keyed === undefined
      ? result
      : `${keyed}${fits(`${keyed} ${result}...`, inside(place)) ? ' ' : '\n'}${result}`;
  const lines = [`${names}${over} :`, grouped ? spread(value, entry) : entry];
  if (condition) lines.push(`if ${print(condition, inside(place, 'if '.length))}`);
  return key ? `{\n${lines.join('\n')}\n}` : `[\n${lines.join('\n')}\n]`;
}
