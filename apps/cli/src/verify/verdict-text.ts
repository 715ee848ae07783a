import { colors, plainText } from '../terminal/style';
import { count, lines } from '../terminal/text';
import type { Verdict } from './verdict';

export function verdictText({ ok, modules, not_checked: notChecked }: Verdict): string {
  const { bold, dim, green, red, yellow } = colors();
  const marks = { verified: green('ok  '), failed: red('FAIL'), unchecked: yellow('skip') };
  const withStatus = (wanted: string): number => modules.filter(({ status }) => status === wanted).length;
  const total = count(modules.length, 'module call');
  const findings = count(modules.flatMap((module) => module.findings).length, 'finding');

  return lines(
    ...modules.flatMap((module) => [
      `${marks[module.status]} ${bold(plainText(module.call))}  ${dim(plainText(`${module.source} ${module.version ?? ''}`.trim()))}`,
      ...module.findings.map(({ code, message }) => `       ${red(code)}: ${plainText(message)}`),
      ...module.notes.map((note) => `       ${dim(plainText(note))}`),
    ]),
    '',
    ok
      ? `Verified ${withStatus('verified')} of ${total}.`
      : `${findings} in ${withStatus('failed')} of ${total}.`,
    notChecked.length > 0 && `Offline, so not checked: ${notChecked.join('; ')}.`,
  );
}
