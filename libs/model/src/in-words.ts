import type { z } from 'zod';

type Issue = z.core.$ZodRawIssue;

const KINDS: Record<string, string> = {
  array: 'a list',
  boolean: 'true or false',
  int: 'a whole number',
  number: 'a number',
  object: 'a set of named fields',
  record: 'a set of named fields',
  string: 'text',
};

const FORMATS: Record<string, string> = {
  date: 'a date such as 2030-01-31',
  datetime: 'a time such as 2030-01-31T12:00:00Z',
  email: 'an email address',
  guid: 'a UUID',
  url: 'a URL',
  uuid: 'a UUID',
};

const UNITS: Record<string, string> = { array: 'values', string: 'characters' };

function bound(origin: string, limit: string): string {
  const unit = UNITS[origin];
  return unit ? `must have ${limit} ${unit}` : `must be ${limit}`;
}

/** An error map for Zod, whose own messages are for programmers. Each of these follows a field's name. */
export function inWords(issue: Issue): string {
  switch (issue.code) {
    case 'invalid_type':
      return issue.input === undefined ? 'is required' : `must be ${KINDS[issue.expected] ?? issue.expected}`;
    case 'too_small':
      if (issue.minimum === 1 && issue.origin === 'string') return 'must not be empty';
      if (issue.minimum === 1 && issue.origin === 'array') return 'needs at least one value';
      return bound(issue.origin, `${issue.inclusive === false ? 'more than' : 'at least'} ${issue.minimum}`);
    case 'too_big':
      return bound(issue.origin, `${issue.inclusive === false ? 'less than' : 'at most'} ${issue.maximum}`);
    case 'invalid_value':
      return `must be ${issue.values.length > 1 ? 'one of ' : ''}${issue.values.map(String).join(', ')}`;
    case 'invalid_format':
      return `must be ${FORMATS[issue.format] ?? `of the form ${issue.pattern ?? issue.format}`}`;
    default:
      return 'is not valid';
  }
}

/** Such as "a, b, c and 4 more". */
export function someOf(names: readonly string[], most = 3): string {
  const shown = names.length > most ? [...names.slice(0, most), `${names.length - most} more`] : names;
  return [shown.slice(0, -1).join(', '), ...shown.slice(-1)].filter(Boolean).join(' and ');
}
