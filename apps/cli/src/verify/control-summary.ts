import { posix } from 'node:path';
import { type Manifest, type MinClient, minClient, minClientOf, someOf } from '@forkless/model';
import { count } from '../terminal/text';
import type { Finding } from './findings';

type Control = Manifest['controls'][number];

/** By id, the controls that act in the directories which a call uses. */
export interface ControlSummary {
  readonly blocking: readonly string[];
  readonly warning: readonly string[];
  /** Their companions are declared to exist elsewhere. They are in neither list above. */
  readonly declared: readonly string[];
  readonly fixed: readonly string[];
  readonly min_client: MinClient;
}

const ids = (controls: readonly Control[]): string[] => controls.map(({ control_id: id }) => id);

export const warnsIn = (control: Control, dirs: readonly string[]): boolean =>
  (control.warns_in ?? []).some((dir) => dirs.includes(dir));

/** An older manifest holds only preconditions, and does not say so. */
export const withClient = (control: Control): Control => ({
  min_client: control.status === 'enforced' || control.status === 'delegated' ? minClient.precondition : null,
  ...control,
});

export function summarizeControls({ controls }: Manifest, dirs: readonly string[]): ControlSummary {
  const used = controls.filter((control) => control.applies_in.some((dir) => dirs.includes(dir)));
  const isDeclared = (control: Control) => (control.declared_in ?? []).some((dir) => dirs.includes(dir));
  const checked = used.filter((control) => !isDeclared(control));
  return {
    blocking: ids(checked.filter((control) => !warnsIn(control, dirs))),
    warning: ids(checked.filter((control) => warnsIn(control, dirs))),
    declared: ids(used.filter(isDeclared)),
    fixed: ids(used.filter(({ fixes = [] }) => fixes.some(({ file }) => dirs.includes(posix.dirname(file))))),
    min_client: minClientOf(used.map(withClient)),
  };
}

export const clientText = (client: MinClient | undefined): string =>
  client ? `Terraform ${client.terraform} or any OpenTofu` : '';

export function summaryText({
  blocking,
  warning,
  declared,
  fixed,
  min_client: client,
}: ControlSummary): string | undefined {
  const total = blocking.length + warning.length + declared.length;
  if (total === 0) return undefined;
  const parts = [
    blocking.length > 0 && `${blocking.length} blocking`,
    warning.length > 0 && `${warning.length} only warning (${someOf(warning)})`,
    declared.length > 0 && `${declared.length} declared elsewhere, not checked (${someOf(declared)})`,
    fixed.length > 0 && `${fixed.length} with a fix (${someOf(fixed)})`,
  ];
  return `${count(total, 'control')}: ${parts.filter(Boolean).join(', ')}.${client ? ` Needs ${clientText(client)}.` : ''}`;
}

/** For `--require-blocking`. A control that joined its framework lately does not count. */
export function checkBlocking({ controls }: Manifest, dirs: readonly string[]): Finding[] {
  const warning = controls.filter((control) => warnsIn(control, dirs) && control.warned_by !== 'joined');
  if (warning.length === 0) return [];
  const cure = warning.some((control) => control.warned_by === 'baseline')
    ? 'Add mode=block to the source, or ask an admin to block in the Baseline.'
    : 'Take mode=warn, or the ruleset that asks for it, out of the source.';
  return [{ code: 'only_warns', message: `A violation of ${someOf(ids(warning))} stops no run. ${cure}` }];
}
