import { parseSource, printSource } from '@forkless/module-source';
import { pathFrom } from '../files/walk';
import { type ControlSummary, summarizeControls } from './control-summary';
import type { Finding } from './findings';
import type { Inspection } from './inspect';
import type { InspectedCall } from './inspected-call';
import { callAddress } from './installed-calls';

/** One module call, as `--json` prints it. Paths are from the working directory. */
export interface CallVerdict {
  readonly call: string;
  readonly source: string;
  readonly version: string | null;
  readonly dir: string;
  readonly declared_at: { readonly file: string; readonly line: number } | null;
  readonly status: 'verified' | 'failed' | 'unchecked';
  readonly findings: readonly Finding[];
  readonly warnings: readonly string[];
  readonly notes: readonly string[];
  /** Null without a manifest. */
  readonly controls: ControlSummary | null;
}

export interface Verdict {
  readonly ok: boolean;
  readonly modules: readonly CallVerdict[];
  readonly not_checked: readonly string[];
}

export function callVerdict({
  call,
  findings,
  warnings = [],
  notes,
  manifest,
  vouchedBy,
}: InspectedCall): CallVerdict {
  const overruled = (manifest?.build.warnings ?? [])
    .filter(({ code }) => code === 'baseline_overrules')
    .map(({ message }) => message);
  return {
    call: callAddress(call),
    source: printSource(parseSource(call.source)),
    version: call.version ?? manifest?.module.version ?? null,
    dir: pathFrom('.', call.root),
    declared_at: call.place ? { file: pathFrom('.', call.place.file), line: call.place.line } : null,
    status: findings.length > 0 ? 'failed' : vouchedBy ? 'verified' : 'unchecked',
    findings,
    warnings,
    notes: [...notes, ...overruled],
    controls: manifest ? summarizeControls(manifest, call.usedDirs) : null,
  };
}

export function verdictOf({ calls, notChecked }: Inspection): Verdict {
  const modules = calls.map(callVerdict);
  return { ok: modules.every(({ status }) => status !== 'failed'), modules, not_checked: notChecked };
}
