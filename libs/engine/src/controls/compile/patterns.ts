import { matchesGlob } from '../../glob';
import { call, type Code } from '../code/code';
import { evaluate } from '../code/evaluate';
import { isPrimitive } from '../code/functions';
import { matchesPattern } from '../pattern';
import { anyOf, guarded, not, type Formula } from './formula';

// A range is public if it is wide and not private. Both are patterns, since Terraform cannot compare ranges.

/** Wider than /16, or for IPv6 than /32: more than one organization holds. */
const WIDE_RANGE = '/(0?[0-9]|1[0-5])$|:.*/([12][0-9]|3[01])$';

/** The wide ranges within 10.0.0.0/8, 172.16.0.0/12, 100.64.0.0/10, fc00::/7 and fe80::/10. */
const PRIVATE_RANGES = [
  '^10[.].*/(8|9|1.)$',
  '^172[.](1[6-9]|2.|3[01])[.].*/1[2-5]$',
  '^100[.](6[4-9]|[7-9].|1[01].|12[0-7])[.].*/1.$',
  '(?i)^f[cd]..:.*/([7-9]|..)$',
  '(?i)^fe[89ab].:.*/..$',
];

/** False of null. `label` names a pattern that says little by itself. */
export function matches(code: Code, pattern: string, label?: string): Formula {
  const value = evaluate(code);
  if (value === null) return false;
  const answer = isPrimitive(value) ? matchesPattern(pattern, String(value)) : undefined;
  return answer ?? call('can', call('regex', { kind: 'literal', value: pattern, label }, code));
}

/** Whether the item, as a pattern with `*` and `?`, fits the name in any letter case. */
export function selects(item: Code, name: string): Formula {
  const value = evaluate(item);
  if (isPrimitive(value)) return matchesGlob(String(value).toLowerCase(), name.toLowerCase());
  const pattern = call('replace', call('replace', item, '*', '.*'), '?', '.');
  return call('can', call('regex', { kind: 'template', parts: ['(?i)^', pattern, '$'] }, name));
}

export function isPublicRange(item: Code): Formula {
  const isWide = matches(item, WIDE_RANGE, 'wide_range');
  if (typeof isWide === 'boolean')
    return isWide && not(anyOf(PRIVATE_RANGES.map((range) => matches(item, range))));
  // Most ranges are narrow, and then the plan runs only one pattern.
  return guarded(isWide, not(matches(item, PRIVATE_RANGES.join('|'), 'private_range')), false);
}
