import { PRECEDENCE, quoteFragment, toKey, toLiteral } from '@forkless/hcl';
import { constantOf, type Code, type CodeOf } from './code';
import { memoized } from './traverse';

const [LOOSEST, UNARY, TIGHTEST] = [0, 7, 8];

function precedenceOf(code: Code): number {
  if (code.kind === 'conditional') return LOOSEST;
  if (code.kind === 'binary') return PRECEDENCE.get(code.operator) ?? LOOSEST;
  return code.kind === 'unary' || typeof constantOf(code) === 'number' ? UNARY : TIGHTEST;
}

/** Whether `child` needs parentheses as an operand of `parent`. `&&` inside `||` gets them for the reader. */
export function needsParens(parent: Code, child: Code, side: 'left' | 'right' = 'left'): boolean {
  const [outer, inner] = [precedenceOf(parent), precedenceOf(child)];
  if (parent.kind === 'conditional') return child.kind === 'conditional';
  if (parent.kind === 'binary' && child.kind === 'binary' && parent.operator + child.operator === '||&&')
    return true;
  return inner < outer || (inner === outer && side === 'right');
}

function operand(parent: Code, child: Code, side?: 'left' | 'right'): string {
  return needsParens(parent, child, side) ? `(${oneLine(child)})` : oneLine(child);
}

export function keyText(key: Code): string {
  const name = constantOf(key);
  return typeof name === 'string' ? toKey(name) : `(${oneLine(key)})`;
}

export function loopNames({ keyName, valueName }: CodeOf<'for'>): string {
  return `for ${keyName ? `${keyName}, ` : ''}${valueName} in `;
}

function loopText(code: CodeOf<'for'>): string {
  const { collection, key, grouped, value, condition } = code;
  const head = `${loopNames(code)}${collection.kind === 'conditional' ? `(${oneLine(collection)})` : oneLine(collection)}`;
  const filter = condition ? ` if ${oneLine(condition)}` : '';
  if (!key) return `[${head} : ${oneLine(value)}${filter}]`;
  return `{ ${head} : ${oneLine(key)} => ${grouped ? spread(value, oneLine(value)) : oneLine(value)}${filter} }`;
}

/** A number would take the dots for its own. */
export const spread = (code: Code, text: string): string =>
  /\d$/.test(text) && code.kind !== 'attr' ? `(${text})...` : `${text}...`;

/** The code as HCL on one line. Two nodes with the same line mean the same. */
export const oneLine: (code: Code) => string = memoized((code): string => {
  switch (code.kind) {
    case 'literal':
      return code.spelling ?? toLiteral(code.value);
    case 'template':
      return `"${code.parts.map((part) => (typeof part === 'string' ? quoteFragment(part) : `\${${oneLine(part)}}`)).join('')}"`;
    case 'variable':
      return code.name;
    case 'attr':
      return `${operand(code, code.object)}.${code.name}`;
    case 'index':
      return `${operand(code, code.object)}[${oneLine(code.key)}]`;
    case 'splat':
      return `${operand(code, code.object)}[*]`;
    case 'parens':
      return `(${oneLine(code.inner)})`;
    case 'call': {
      const last = code.expands ? code.args.length - 1 : -1;
      return `${code.name}(${code.args.map((arg, i) => (i === last ? spread(arg, oneLine(arg)) : oneLine(arg))).join(', ')})`;
    }
    case 'tuple':
      return `[${code.items.map((item) => oneLine(item)).join(', ')}]`;
    case 'object':
      return code.items.length === 0
        ? '{}'
        : `{ ${code.items.map(({ key, value }) => `${keyText(key)} = ${oneLine(value)}`).join(', ')} }`;
    case 'for':
      return loopText(code);
    case 'unary':
      return `${code.operator}${operand(code, code.operand, 'right')}`;
    case 'binary':
      return `${operand(code, code.left)} ${code.operator} ${operand(code, code.right, 'right')}`;
    case 'conditional':
      return `${operand(code, code.condition)} ? ${operand(code, code.whenTrue)} : ${operand(code, code.whenFalse)}`;
  }
});

export const isSameCode = (a: Code, b: Code): boolean => a === b || oneLine(a) === oneLine(b);
