import { colors, oneLine } from '../../terminal/style';
import type { Outcome } from '../outcome';
import { explanationOf, type Finding, findingsOf, headline, placesOf, totals } from './findings';

/** No line starts with a name, since a CI system reads commands from the start of a line. */
export function toText(outcome: Outcome): string {
  const { bold, dim, green, red, yellow } = colors();
  const marks = {
    block: red('FAIL   '),
    warn: yellow('warn   '),
    unknown: yellow('unknown'),
    waived: dim('waived '),
  };
  const field = (label: string, text: string): string => `  ${dim(label.padEnd(8))}  ${oneLine(text)}`;
  const block = ({ kind, first, addresses }: Finding): string => {
    const { at, change } = placesOf(first);
    return [
      `${marks[kind]} ${bold(oneLine(first.control))} ${dim(`(${first.severity})`)}`,
      ...addresses.map((address) => field('resource', address)),
      ...(at ? [field('at', at)] : []),
      field(first.replaces ? 'caution' : 'why', explanationOf(first)),
      ...(change ? [field('change', change)] : []),
      '',
    ].join('\n');
  };
  const { fail, unknown } = outcome.summary;
  const paint = outcome.ok ? (fail + unknown > 0 ? yellow : green) : red;
  return [
    ...findingsOf(outcome).map(block),
    ...outcome.notes.map((note) => `Note: ${oneLine(note)}`),
    ...outcome.problems.map(({ message }) => red(oneLine(message))),
    `${paint(headline(outcome))} ${oneLine(totals(outcome))}`,
  ].join('\n');
}
