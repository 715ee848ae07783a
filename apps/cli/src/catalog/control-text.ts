import { type ControlDetail, someOf } from '@forkless/model';

export const placeOf = ({
  file,
  line,
  end_line: end,
}: {
  file: string;
  line: number;
  end_line: number;
}): string => `${file}:${line}${end > line ? `-${end}` : ''}`;

/** Undefined for a rule, and for a control that checks nothing. */
export function verdictWords({
  verdict,
  inputs = [],
  fixes = [],
}: Partial<ControlDetail>): string | undefined {
  if (!verdict) return undefined;
  const named = someOf(inputs);
  const words = {
    dead_end: 'a dead end: no input satisfies it',
    needs_input: `needs an input${named && `: ${named}`}`,
    decided_at_plan: `decided at plan${named && `, by ${named}`}`,
    declared: 'its companion is declared to exist elsewhere, and is not checked',
    fixed: 'fixed',
    satisfied: 'satisfied by the defaults',
  }[verdict];
  if (fixes.length === 0) return words;
  const where = `in ${someOf(fixes.map(placeOf), 2)}${fixes.some((fix) => fix.new_only) ? ', for new resources only' : ''}`;
  return verdict === 'fixed' ? `fixed ${where}` : `${words}; has a fix ${where}`;
}

export function controlAdvice(
  id: string,
  { missing_params: missing = [], cost }: Partial<ControlDetail>,
): string[] {
  const flags = missing.map((name) => `--param ${id}.${name}=VALUE`).join(' ');
  return [
    ...(flags ? [`${id} is only checked. This would fix it: ${flags}`] : []),
    ...(cost ? [`The fix of ${id} costs money: ${cost}`] : []),
  ];
}
