import type { WaiverView } from '@forkless/contracts';

export const RESOURCE_CHOICES = [
  { value: 'all', label: 'Every resource' },
  { value: 'named', label: 'Those where an argument has a given value' },
  { value: 'condition', label: 'Those that meet a condition' },
] as const;

/** The form's fields for a waiver's `where`. */
export interface WhereFields {
  choice: (typeof RESOURCE_CHOICES)[number]['value'];
  path: string;
  in: string[];
  json: string;
}

/** Null for every resource, and undefined for text that is no JSON object. */
export function toWhere({ choice, path, in: values, json }: WhereFields): WaiverView['where'] | undefined {
  if (choice === 'all') return null;
  if (choice === 'named') return { path: path.trim(), in: values };
  try {
    const parsed: unknown = JSON.parse(json);
    return typeof parsed === 'object' && parsed !== null ? (parsed as Record<string, unknown>) : undefined;
  } catch {
    return undefined;
  }
}

export function whereInWords(where: NonNullable<WaiverView['where']>): string {
  const { path, in: values, ...rest } = where;
  if (typeof path !== 'string' || !Array.isArray(values) || Object.keys(rest).length > 0)
    return JSON.stringify(where);
  return `${path} is ${values.map((value) => JSON.stringify(value)).join(' or ')}`;
}
