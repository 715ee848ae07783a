import { literalValue, quote, parseExpression, replaceExpression, sameCode, sourceOf } from '@forkless/hcl';
import type { ProviderSchemas } from '../model/provider-schemas';
import { DeclaredBlock } from '../module/declared-block';
import type { TopBlock } from '../module/top-block';
import type { Path } from '../paths';
import { hasPath } from './read-path';
import { checkWritable } from './schema-check';
import { writePath, type Leaf } from './write-path';

/** A tidy expression to write, or how to make it from the code that is there. */
export type NewValue = string | ((current: string | undefined) => string);

export function setPath(
  target: DeclaredBlock,
  path: Path,
  value: NewValue,
  schemas: ProviderSchemas,
): TopBlock[] {
  checkWritable(target, path, schemas);
  const codeFor = (current?: string) => (typeof value === 'string' ? value : value(current));
  const leaf: Leaf = {
    initial: codeFor(),
    update(doc, expression) {
      const current = sourceOf(doc, expression);
      const code = codeFor(current);
      return current === code || sameExpression(current, code)
        ? []
        : replaceExpression(doc, expression, code);
    },
  };
  return placesOf(target, path).flatMap((place) => writePath(place, path, leaf, schemas));
}

/** Every `terraform` block's `required_version` counts, not just the last. */
function placesOf(target: DeclaredBlock, path: Path): DeclaredBlock[] {
  if (target.kind !== 'terraform' || path[0] !== 'required_version') return [target];
  const holders = target.layers
    .map((layer) => new DeclaredBlock(layer))
    .filter((each) => hasPath(each, path));
  return holders.length > 0 ? holders : [target];
}

/** Whether two expressions differ at most in layout, in parentheses around the whole, or in how a constant is spelt. */
export function sameExpression(a: string, b: string): boolean {
  const [x, y] = [a, b].map((written) => {
    const text = tidyExpression(written);
    let expression = parseExpression(text);
    while (expression.kind === 'parens') expression = expression.inner;
    const value = literalValue(expression);
    return typeof value === 'string' ? quote(value) : sourceOf({ text }, expression);
  });
  return sameCode(x ?? '', y ?? '');
}

/** The expression alone, without comments around it, and `"${x}"` as `x`, as `terraform fmt` has it. */
export function tidyExpression(code: string): string {
  const expression = parseExpression(code);
  const [only, other] =
    expression.kind === 'template' && expression.form === 'quoted' ? expression.parts : [];
  if (only?.kind !== 'interpolation' || other) return sourceOf({ text: code }, expression);
  const inner = sourceOf({ text: code }, only.inner);
  return inner.includes('\n') ? `(${inner}${inner.includes('<<') ? '\n' : ''})` : tidyExpression(inner);
}
