import { HclSyntaxError, isIdentifier, parseExpression, quote, traversalOf } from '@forkless/hcl';

/** The steps to an argument, block or key. `a.0.b`, `a[0].b` and `a[0]["b"]` are all `['a', '0', 'b']`. */
export type Path = readonly string[];

export const isIndex = (step: string | undefined): boolean => step !== undefined && /^\d{1,9}$/.test(step);

const SELECTOR_MARK = '\0';

/** The step that picks nested blocks by a condition, as in `statement[sid == "Logs"]`. */
export const selectorStep = (condition: string): string => SELECTOR_MARK + condition;
export const conditionIn = (step: string | undefined): string | undefined =>
  step?.startsWith(SELECTOR_MARK) ? step.slice(1) : undefined;
export const isSelector = (step: string | undefined): boolean => conditionIn(step) !== undefined;

/** Whether the step picks among blocks or elements. */
export const isPick = (step: string | undefined): boolean => isIndex(step) || isSelector(step);

/** Undefined for text that is no path. One in quotes, as old modules write them, is read without them. */
export function parsePath(text: string): Path | undefined {
  if (/^[a-z_]+$/.test(text) && !['true', 'false', 'null'].includes(text)) return [text];
  try {
    const expression = parseExpression(text);
    if (expression.kind === 'literal') {
      return typeof expression.value === 'string' && text.includes('"')
        ? parsePath(expression.value)
        : undefined;
    }
    const steps = traversalOf(expression);
    return steps?.every(({ value }) => value !== undefined)
      ? steps.map(({ value }) => String(value))
      : undefined;
  } catch (error) {
    if (error instanceof HclSyntaxError) return undefined;
    throw error;
  }
}

export function formatSteps(steps: Path): string {
  return steps
    .map((step) =>
      isIdentifier(step) ? `.${step}` : `[${conditionIn(step) ?? (isIndex(step) ? step : quote(step))}]`,
    )
    .join('');
}

export function formatPath([first = '', ...rest]: Path): string {
  return first + formatSteps(rest);
}

/** Whether `path` is `prefix` or lies inside it. */
export function startsWith(path: Path, prefix: Path): boolean {
  return prefix.length <= path.length && prefix.every((step, i) => step === path[i]);
}

export function samePath(a: Path, b: Path): boolean {
  return a.length === b.length && startsWith(a, b);
}

export const withoutIndexes = (path: Path): Path => path.filter((step) => !isPick(step));

/** Whether one path lies in the other. A step without an index stands for every index. */
export function nests(outer: Path, inner: Path): boolean {
  if (outer[0] !== inner[0]) return false;
  if (!outer.some(isPick) || !inner.some(isPick))
    return startsWith(withoutIndexes(inner), withoutIndexes(outer));
  const withoutFirsts = (path: Path) => path.filter((step) => step !== '0');
  return startsWith(withoutFirsts(inner), withoutFirsts(outer));
}

export const related = (a: Path, b: Path): boolean => nests(a, b) || nests(b, a);

export const IGNORE_CHANGES: Path = ['lifecycle', 'ignore_changes'];
export const REPLACE_TRIGGERED_BY: Path = ['lifecycle', 'replace_triggered_by'];

/** The lists whose entries are bare references, never values. */
export function isReferenceList(path: Path): boolean {
  const [first, last] = [path[0], path.at(-1)];
  if (last === 'ignore_changes' || last === 'replace_triggered_by') return first === 'lifecycle';
  return last === 'configuration_aliases' || (last === 'depends_on' && path.length === 1);
}
