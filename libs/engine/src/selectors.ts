import {
  type Expression,
  HclSyntaxError,
  meaningOf,
  parseExpression,
  sourceOf,
  traversalOf,
} from '@forkless/hcl';
import { EditError } from './errors';
import { parsePath, type Path, selectorStep } from './paths';

/** One part of a selector: the code at the path means this. An argument that is not set counts as `null`. */
export interface SelectorTest {
  readonly path: Path;
  readonly meaning: string;
}

/** Reads `sid == "Logs" && effect == "Deny"`. Throws EditError or HclSyntaxError. */
export function selectorTests(condition: string): SelectorTest[] {
  const pending = [parseExpression(condition)];
  const tests: SelectorTest[] = [];
  for (const part of pending) {
    if (part.kind === 'binary' && part.operator === '&&') {
      pending.push(part.left, part.right);
      continue;
    }
    const isComparison = part.kind === 'binary' && part.operator === '==' && traversalOf(part.left);
    const path = isComparison && parsePath(sourceOf({ text: condition }, part.left));
    if (!path) {
      throw new EditError(
        `${condition.slice(0, 100)} picks no block. Write ARGUMENT == VALUE, such as sid == "Logs", and join several with &&`,
      );
    }
    tests.push({ path, meaning: meaningOf(part.right) });
  }
  return tests;
}

/** As `parsePath`, for a path that may also pick nested blocks. Throws EditError for a faulty selector. */
export function parseEditPath(text: string): Path | undefined {
  if (!text.includes('==')) return parsePath(text);
  let node: Expression;
  try {
    node = parseExpression(text);
  } catch (error) {
    if (error instanceof HclSyntaxError) return undefined;
    throw error;
  }
  const steps: string[] = [];
  for (; node.kind === 'attr' || node.kind === 'index'; node = node.object) {
    if (node.kind === 'attr') steps.unshift(node.name);
    else if (node.key.kind === 'literal') steps.unshift(String(node.key.value));
    else {
      const condition = sourceOf({ text }, node.key);
      selectorTests(condition);
      steps.unshift(selectorStep(condition));
    }
  }
  return node.kind === 'variable' ? [node.name, ...steps] : undefined;
}
