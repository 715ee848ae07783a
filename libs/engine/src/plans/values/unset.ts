import { isList, isPrimitive, OneOf, Referring, Text, Unknown, type Value } from './value';

const MAX_VALUES = 100;

export function isUnset(value: Value): boolean {
  if (value instanceof Referring) return value.from.length > 0 && value.from.every(isUnset);
  return (
    !(value instanceof Unknown) && (value === null || value === '' || (isList(value) && value.length === 0))
  );
}

/**
 * For an argument that the plan leaves unknown: whether its code is a choice that Terraform could make, though we
 * cannot, as by `terraform.workspace`. Any option but null would then stand in the plan.
 */
export function choseNull(value: Value): boolean {
  if (!(value instanceof OneOf) || !value.options.includes(null)) return false;
  if (!value.options.every((option) => option === null || isPrimitive(option))) return false;
  const causes = new Set([value.cause]);
  for (const cause of causes) {
    if (cause === null || isPrimitive(cause)) continue;
    const isComputed = cause instanceof Text || (cause instanceof Unknown && cause.constructor === Unknown);
    const parts = cause instanceof OneOf ? [cause.cause, cause.options] : isComputed ? cause.from : cause;
    if (!isList(parts) || (isComputed && parts.length === 0) || causes.size + parts.length > MAX_VALUES)
      return false;
    for (const part of parts) causes.add(part);
  }
  return true;
}
