import { EditError } from '../errors';

interface Bound {
  readonly text: string;
  readonly operator: string;
  readonly version: string;
  readonly numbers: readonly number[];
}

const BOUND = /^(~>|[<>!]=|[<>=]|)\s*(v?(\d+(?:\.\d+)*)(?:[-+][\w.+-]+)?)$/;

function boundsOf(constraint: string): Bound[] {
  const parts = constraint.split(',').map((part) => part.trim());
  return parts.filter(Boolean).map((text) => {
    const [, operator, version, digits] = BOUND.exec(text) ?? [];
    if (version === undefined || digits === undefined) {
      throw new EditError(`"${text.slice(0, 100)}" is no version constraint. Correct the module`);
    }
    return { text, operator: operator || '=', version, numbers: digits.split('.').map(Number) };
  });
}

function compare(a: readonly number[], b: readonly number[]): number {
  const differences = (a.length > b.length ? a : b).map((_, i) => (a[i] ?? 0) - (b[i] ?? 0));
  return differences.find((difference) => difference !== 0) ?? 0;
}

/** The constraint itself if nothing changes, so that its spacing stays. */
function joined(constraint: string, bounds: readonly Bound[], texts: readonly string[]): string {
  const same = texts.length === bounds.length && texts.every((text, i) => text === bounds[i]?.text);
  return same ? constraint : [...new Set(texts)].join(', ') || '>= 0';
}

export function withoutUpperBounds(constraint: string): string {
  const bounds = boundsOf(constraint);
  const kept = bounds.flatMap(({ text, operator, version }) => {
    if (operator === '~>' || operator === '=') return [`>= ${version}`];
    return operator.startsWith('<') ? [] : [text];
  });
  return joined(constraint, bounds, kept);
}

/** Whether a bound leaves any version from `floor` up. */
function reaches({ operator, numbers }: Bound, floor: readonly number[]): boolean {
  if (operator === '~>' && numbers.length > 1)
    return compare(numbers.slice(0, -1), floor.slice(0, numbers.length - 1)) >= 0;
  return operator === '<' ? compare(numbers, floor) > 0 : compare(numbers, floor) >= 0;
}

export function admitsFrom(constraint: string, minimum: string): boolean {
  const floor = minimum.split('.').map(Number);
  return boundsOf(constraint).every((bound) => /^[>!]/.test(bound.operator) || reaches(bound, floor));
}

const hasFloor = (bounds: readonly Bound[], floor: readonly number[]): boolean =>
  bounds.some(({ operator, numbers }) => !/[<!]/.test(operator) && compare(numbers, floor) >= 0);

export const hasMinimum = (constraint: string, minimum: string): boolean =>
  isConstraint(constraint) && hasFloor(boundsOf(constraint), minimum.split('.').map(Number));

/** Admits nothing below `minimum`, and drops the bounds that would then leave no version. */
export function withMinimum(constraint: string, minimum: string): string {
  const floor = minimum.split('.').map(Number);
  const bounds = boundsOf(constraint);
  const kept = bounds.filter((bound) => reaches(bound, floor));
  return joined(constraint, bounds, [
    ...(hasFloor(kept, floor) ? [] : [`>= ${minimum}`]),
    ...kept.map(({ text }) => text),
  ]);
}

export const isConstraint = (text: string): boolean =>
  text.split(',').every((part) => BOUND.test(part.trim()));
