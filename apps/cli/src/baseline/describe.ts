import type { DraftCheck } from '@forkless/contracts';
import type { BaselineChange, BaselineConfig, FixEffects } from '@forkless/model';
import { unifiedDiff } from '../files/unified-diff';
import { colors, plainText } from '../terminal/style';
import { canonicalText } from './baseline-text';

/** Empty when the file says what the draft does. */
export const draftDiff = (draft: BaselineConfig, file: string, config: BaselineConfig): string =>
  unifiedDiff(['draft', canonicalText(draft)], [file, canonicalText(config)]);

export function describeChanges(changes: readonly BaselineChange[]): string[] {
  const { green, red, yellow } = colors();
  const marks = { added: green('+'), removed: red('-'), changed: yellow('~') };
  return changes.map(({ change, summary }) => `  ${marks[change]} ${plainText(summary)}`);
}

/** An older server sends none. */
export function describeFixEffects({ now, later }: FixEffects = { now: [], later: [] }): string[] {
  const { red, yellow } = colors();
  const list = (heading: string, effects: FixEffects['now']) =>
    effects.length > 0 ? [heading, ...effects.map(({ summary }) => `  ${plainText(summary)}`)] : [];
  return [
    ...list(red('This destroys live resources, at the next apply after `terraform get -update`:'), now),
    ...list(yellow('Some of the fixes that this switches on cannot be switched off for free:'), later),
  ];
}

export function describeProblems(
  { problems, warnings }: DraftCheck,
  locate = (field: string) => field,
): string[] {
  const { red, yellow } = colors();
  return [
    ...problems.map(
      ({ field, message }) => `${red('problem:')} ${plainText(`${locate(field)}: ${message}`)}`,
    ),
    ...warnings.map((warning) => `${yellow('warning:')} ${plainText(warning)}`),
  ];
}
