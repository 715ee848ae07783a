import { escapeMarkdown } from '../../report/markdown';
import { oneLine } from '../../terminal/style';
import { count } from '../../terminal/text';
import type { Outcome } from '../outcome';
import { explanationOf, type Finding, findingsOf, headline, type Kind, placesOf, totals } from './findings';

/** GitHub takes 65,536 characters in a comment. The rest is for the last lines, and for what a pipeline adds. */
const MAX_BYTES = 60_000;
const MAX_ADDRESSES = 10;

const HEADINGS: Record<Kind, [heading: string, noun: string]> = {
  block: ['Blocking', 'blocking failure'],
  warn: ['Warnings', 'warning'],
  unknown: ['Unknown', 'unknown result'],
  waived: ['Waived', 'waived result'],
};

/** In code, nothing becomes a mention, a link or an emoji. */
function code(name: string): string {
  const text = oneLine(name);
  if (!/[`<>|@&]|\]\(/.test(text)) return `\`${text}\``;
  return `<code>${text.replace(/(?![ ,/-])[ -~](?<![a-z\d])/gi, (mark) => `&#${mark.charCodeAt(0)};`)}</code>`;
}

const prose = (text: string): string =>
  oneLine(text)
    .split(/(`[^`]+`|@[\w/-]+)/)
    .map((part, i) => (i % 2 === 1 ? code(part.replaceAll('`', '')) : escapeMarkdown(part)))
    .join('');

function item({ first, addresses }: Finding): string {
  const { at, change } = placesOf(first);
  const more = addresses.length - MAX_ADDRESSES;
  return [
    `- ${code(first.control)} (${first.severity})${at && ` at ${code(at)}`}`,
    ...addresses.slice(0, MAX_ADDRESSES).map((address) => `  - Resource: ${code(address)}`),
    ...(more > 0 ? [`  - ${more} more like these are left out.`] : []),
    `  - ${first.replaces ? '**Caution:**' : 'Why:'} ${prose(explanationOf(first))}`,
    ...(change ? [`  - Change it at ${code(change)}`] : []),
  ].join('\n');
}

export function toMarkdown(outcome: Outcome): string {
  const parts = [
    `## forkless check\n\n**${headline(outcome)}** ${prose(totals(outcome))}`,
    ...outcome.problems.map(({ message }) => `\n> **Warning:** ${prose(message)}`),
    ...outcome.notes.map((note) => `\n> Note: ${prose(note)}`),
  ];
  let room = MAX_BYTES - Buffer.byteLength(parts.join('\n'));
  let last: Kind | undefined;
  const leftOut = new Map<Kind, number>();
  for (const finding of findingsOf(outcome)) {
    const { kind, addresses } = finding;
    // Once one is left out all the rest are, so that nothing lighter stands in place of something graver.
    const text =
      leftOut.size > 0 ? '' : `${kind === last ? '' : `\n### ${HEADINGS[kind][0]}\n\n`}${item(finding)}`;
    room -= Buffer.byteLength(text) + 1;
    if (room < 0) leftOut.set(kind, (leftOut.get(kind) ?? 0) + addresses.length);
    else parts.push(text);
    last = kind;
  }
  if (leftOut.size > 0) {
    const amounts = [...leftOut].map(([kind, amount]) => count(amount, HEADINGS[kind][1])).join(', ');
    parts.push(`\n**Left out, to fit a comment:** ${amounts}. \`--format text\` lists them all.`);
  }
  return parts.join('\n');
}
