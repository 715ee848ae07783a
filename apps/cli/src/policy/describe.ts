import type { PushChange } from '@forkless/contracts';
import { shortDiff } from '../files/unified-diff';
import { colors, plainText } from '../terminal/style';
import { keyOf, nameOf } from './items';
import type { Pair } from './pairs';

/** From the server's copy to the file. */
export function diffOf(pair: Pair): string {
  const { local, remote } = pair;
  const [before, after] = [remote ? `server/${keyOf(pair)}` : '/dev/null', local?.file ?? '/dev/null'];
  return (
    shortDiff([before, remote?.text ?? ''], [after, local?.item?.text ?? '']) ??
    `--- ${before}\n+++ ${after}\nToo many lines differ to show them.\n`
  );
}

export function describePush(changes: readonly PushChange[]): string[] {
  const { dim, green, red, yellow } = colors();
  const marks = { added: green('+'), removed: red('-'), changed: yellow('~'), reworded: dim('~') };
  return changes.map((item) => {
    const note = item.change === 'reworded' ? ' (comments or spelling only)' : '';
    return `  ${marks[item.change]} ${plainText(nameOf(item))}${note}`;
  });
}

export function describeAtOnce(changes: readonly PushChange[]): string[] {
  const effects = changes.flatMap((item) =>
    item.at_once ? plainText(`  ${nameOf(item)}: ${item.at_once}`) : [],
  );
  return effects.length > 0
    ? [colors().yellow('For downloads at once, without an Enforce:'), ...effects]
    : [];
}

export const describeKept = (kept: readonly Pair[]): string[] =>
  kept.length > 0
    ? [
        'Only the server has these, and keeps them. Pull them, or delete them with --prune:',
        ...kept.map((pair) => `  ${nameOf(pair)}`),
      ]
    : [];

export function describeOvertaken(pair: Pair): string {
  if (pair.base === undefined) return `The server has a ${nameOf(pair)} that the folder has never pulled.`;
  return `On the server, ${nameOf(pair)} ${pair.remote ? 'changed' : 'was deleted'} since the folder's last pull or push.`;
}
