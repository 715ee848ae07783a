import { ApiError } from '@forkless/contracts';
import { humanize } from '../ui/format';

/** `field` is a path into the request, such as `rules.1.modules.0`. */
export interface FieldError {
  field: string;
  message: string;
}

export const fieldErrorsOf = (error: unknown): FieldError[] =>
  (error instanceof ApiError && error.problem.errors) || [];

const isIndex = (part: string) => /^\d+$/.test(part);

const asSentence = (text: string) =>
  text.charAt(0).toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? '' : '.');

/** `rules.1.modules.0` is "Rule 2, module 1". */
const fieldInWords = (field: string) =>
  humanize(
    field
      .replace(/(^|\.)params\./, '$1parameter ')
      .replace(/s?\.(\d+)\b/g, (_, index: string) => ` ${Number(index) + 1}`)
      .replaceAll('.', ', '),
  );

/** For errors that are shown away from their fields. A message in lower case goes on from the field's name. */
export const describeErrors = (errors: readonly FieldError[]): string =>
  errors
    .map(({ field, message }) =>
      asSentence(`${fieldInWords(field)}${/^[a-z]/.test(message) ? '' : ':'} ${message}`),
    )
    .join('\n');

const isAt = (path: string, { field }: FieldError) => field === path || field.startsWith(`${path}.`);

/** What stands at the field `path`. An error in one item of its list names that item. */
export function errorAt(errors: readonly FieldError[], path: string, value?: unknown): string | undefined {
  const texts = errors
    .filter((error) => isAt(path, error))
    .map(({ field, message }) => {
      const rest = field.slice(path.length + 1);
      const item: unknown = isIndex(rest) && Array.isArray(value) ? value[Number(rest)] : undefined;
      return typeof item === 'string' ? `“${item}”: ${asSentence(message)}` : asSentence(message);
    });
  return texts.join(' ') || undefined;
}

const valueAt = (values: unknown, path: string) =>
  path.split('.').reduce((value, key): unknown => Reflect.get(Object(value) as object, key), values);

/** Gives each error to the innermost of a form's fields that holds it. It is `complete` if that tells the whole failure. */
export function errorsByPath(errors: readonly FieldError[], paths: readonly string[], values: unknown) {
  const innermostFirst = paths.toSorted((a, b) => b.length - a.length);
  const placeOf = (error: FieldError) => innermostFirst.find((path) => isAt(path, error));
  const textAt = (path: string) =>
    errorAt(
      errors.filter((error) => placeOf(error) === path),
      path,
      valueAt(values, path),
    );
  return {
    byPath: Object.fromEntries(paths.map((path) => [path, textAt(path)])),
    complete: errors.length > 0 && errors.every(placeOf),
  };
}
