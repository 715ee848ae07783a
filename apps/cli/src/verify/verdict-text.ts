import { colors, plainText } from '../terminal/style';
import { count, lines } from '../terminal/text';
import { summaryText } from './control-summary';
import type { CallVerdict, Verdict } from './verdict';

export function verdictText({ ok, modules, not_checked: notChecked }: Verdict, isOffline: boolean): string {
  const { bold, dim, green, red, yellow } = colors();
  const marks = { verified: green('ok  '), failed: red('FAIL'), unchecked: yellow('skip') };
  const withStatus = (wanted: string): number => modules.filter(({ status }) => status === wanted).length;
  const total = count(modules.length, 'module call');
  const findings = count(modules.flatMap((module) => module.findings).length, 'finding');
  const controlsLine = ({ controls }: CallVerdict) => {
    const text = controls && summaryText(controls);
    return text
      ? `       ${(controls.warning.length + controls.declared.length > 0 ? yellow : dim)(plainText(text))}`
      : null;
  };
  const warning = modules.filter(({ controls }) => controls?.warning.length).length;

  return lines(
    ...modules.flatMap((module) => [
      `${marks[module.status]} ${bold(plainText(module.call))}  ${dim(plainText(`${module.source} ${module.version ?? ''}`.trim()))}`,
      ...module.findings.map(({ code, message }) => `       ${red(code)}: ${plainText(message)}`),
      ...module.warnings.map((text) => `       ${yellow('warning')}: ${plainText(text)}`),
      controlsLine(module),
      ...module.notes.map((note) => `       ${dim(plainText(note))}`),
    ]),
    '',
    ok
      ? `Verified ${withStatus('verified')} of ${total}.`
      : `${findings} in ${withStatus('failed')} of ${total}.`,
    warning > 0 &&
      yellow(`In ${count(warning, 'module call')}, some controls only warn: a violation stops no run.`),
    notChecked.length > 0 &&
      `${isOffline ? 'Offline' : 'The server is an older Forkless'}, so not checked: ${notChecked.join('; ')}.`,
  );
}
