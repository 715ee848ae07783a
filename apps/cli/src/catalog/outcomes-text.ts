import { type ControlDetail, type EditCount, editsInWords, type FileDiff } from '@forkless/model';
import { colors, plainText } from '../terminal/style';
import { columns, count } from '../terminal/text';
import { controlAdvice, verdictWords } from './control-text';

interface Outcome extends Partial<ControlDetail> {
  readonly outcome: string;
  readonly message: string | null;
  readonly changes: readonly unknown[];
  readonly edits?: readonly EditCount[];
  readonly defined_by?: string;
}

/** A line for each rule, and for each control that applies: most of a framework's do not. */
export function outcomeLines(rules: Record<string, Outcome>, controls: Record<string, Outcome>): string[] {
  const { dim, green, red, yellow } = colors();
  const paint: Record<string, (text: string) => string> = {
    enforced: green,
    already_satisfied: green,
    not_applicable: dim,
    declared: yellow,
    waived: yellow,
    disabled: yellow,
  };
  const applying = Object.entries(controls).filter(([, { outcome }]) => outcome !== 'not_applicable');
  const others = Object.keys(controls).length - applying.length;
  const rows = [...Object.entries(rules), ...applying].map(([id, result]) => {
    const { outcome, message, changes, mode } = result;
    const warns = mode === 'warn' && outcome === 'enforced';
    // A built-in rule has an edit for each resource type that it knows, so most of them always miss.
    const ofEdits = result.defined_by === 'organization' ? editsInWords(result) : undefined;
    return [
      warns ? yellow('warns') : (paint[outcome] ?? red)(outcome),
      id,
      plainText(
        message ??
          verdictWords(result) ??
          ofEdits ??
          (changes.length > 0 ? count(changes.length, 'change') : ''),
      ),
    ];
  });
  return [
    ...columns(rows),
    ...(others > 0 ? [dim(`${count(others, 'control')} did not apply.`)] : []),
    ...applying.flatMap(([id, result]) => controlAdvice(id, result).map(plainText)),
  ];
}

/** What no diff shows. */
export const modeLines = (files: readonly Pick<FileDiff, 'path' | 'executable'>[]): string[] =>
  files.flatMap(({ path, executable }) =>
    executable === undefined ? [] : plainText(`${path} is ${executable ? 'made' : 'no longer'} executable.`),
  );

export const warningLine = (message: string): string =>
  `${colors().yellow('warning:')} ${plainText(message)}`;
