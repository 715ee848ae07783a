import { colors, plainText } from '../terminal/style';
import { columns, count } from '../terminal/text';

interface Outcome {
  readonly outcome: string;
  readonly message: string | null;
  readonly changes: readonly unknown[];
}

/** A line for each rule, and for each control that applies: most of a framework's do not. */
export function outcomeLines(rules: Record<string, Outcome>, controls: Record<string, Outcome>): string[] {
  const { dim, green, red, yellow } = colors();
  const paint: Record<string, (text: string) => string> = {
    enforced: green,
    already_satisfied: green,
    not_applicable: dim,
    waived: yellow,
    disabled: yellow,
  };
  const applying = Object.entries(controls).filter(([, { outcome }]) => outcome !== 'not_applicable');
  const others = Object.keys(controls).length - applying.length;
  const rows = [...Object.entries(rules), ...applying].map(([id, { outcome, message, changes }]) => [
    (paint[outcome] ?? red)(outcome),
    id,
    plainText(message ?? (changes.length > 0 ? count(changes.length, 'change') : '')),
  ]);
  return [...columns(rows), ...(others > 0 ? [dim(`${count(others, 'control')} did not apply.`)] : [])];
}

export const warningLine = (message: string): string =>
  `${colors().yellow('warning:')} ${plainText(message)}`;
