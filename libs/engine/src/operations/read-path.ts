import {
  embeddable,
  findAttribute,
  parseExpression,
  sourceOf,
  type Block,
  type Expression,
  type HclFile,
} from '@forkless/hcl';
import { contentOf, type DeclaredBlock } from '../module/declared-block';
import { formatSteps, type Path } from '../paths';
import { childValue, findAll, selectBlocks } from './site';

export function hasPath(target: DeclaredBlock, path: Path): boolean {
  return findAll(target.layerFor(path).block, path).length > 0;
}

/** The block's own expression for a path, as code that is valid anywhere in the block. Of repeated blocks, the first. */
export function argumentCode(target: DeclaredBlock, path: Path): string | undefined {
  const { doc, block } = target.layerFor(path);
  return codeAt(doc, block, path);
}

function codeAt(doc: HclFile, parent: Block, path: Path): string | undefined {
  const [name = '', ...steps] = path;
  let value = findAttribute(parent.body, name)?.value;
  if (value) {
    for (const [i, step] of steps.entries()) {
      const child = childValue(value, step);
      if (child === undefined && value.kind === 'object') return undefined;
      if (child === undefined)
        return `try(${asOperand(sourceOf(doc, value))}${formatSteps(steps.slice(i))}, null)`;
      value = child;
    }
    return sourceOf(doc, value);
  }
  const { blocks, rest } = selectBlocks(parent, path);
  const [block] = blocks;
  const content = block && contentOf(block);
  const code = content && rest.length > 0 ? codeAt(doc, content, rest) : undefined;
  const forEach = block?.type === 'dynamic' ? findAttribute(block.body, 'for_each') : undefined;
  if (code === undefined || block === undefined || forEach === undefined) return code;
  const items = `[for k, v in ${embeddable(sourceOf(doc, forEach.value))} : { key = k, value = v }]`;
  return `concat([for ${iteratorOf(block)} in ${items} : ${embeddable(code)}], [null])[0]`;
}

export function iteratorOf(dynamic: Block): string {
  const iterator = findAttribute(dynamic.body, 'iterator')?.value;
  return iterator?.kind === 'variable' ? iterator.name : (dynamic.labels[0] ?? '');
}

/** Code that keeps its meaning next to any operator. */
export function asOperand(code: string): string {
  const expression = parseExpression(code);
  const isOpen = ['binary', 'conditional', 'unary'].includes(expression.kind) || endsInSplat(expression);
  return isOpen ? `(${code}${code.includes('<<') ? '\n' : ''})` : embeddable(code);
}

/** After a splat, a further step would apply to each element instead of to the list. */
function endsInSplat(expression: Expression): boolean {
  let node = expression;
  while (node.kind === 'attr' || node.kind === 'index') node = node.object;
  return node.kind === 'splat';
}
