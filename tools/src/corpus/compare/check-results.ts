import { builtInControls } from '@forkless/catalog';
import { CLOSED_URL, forklessBin, run, tempDir } from '@forkless/testing';
import type { PlannedExample } from './planner';

export interface CheckResult {
  readonly control: string;
  readonly address: string;
  readonly status: 'pass' | 'fail' | 'unknown';
}

/** What the built `forkless check` says of a plan, offline, under every control. */
export async function checkResults({ planFile, configDir }: PlannedExample): Promise<CheckResult[]> {
  const controls = [...builtInControls().keys()].map((id) => `--control=${id}`);
  const { stdout, stderr } = await run(
    process.execPath,
    [forklessBin, 'check', planFile, `--dir=${configDir}`, '--json', ...controls],
    { env: { HOME: tempDir(), FORKLESS_UPSTREAM: CLOSED_URL } },
  );
  if (!stdout) throw new Error(`forkless check failed. Is the build up to date? ${stderr}`);
  return (JSON.parse(stdout) as { results: CheckResult[] }).results;
}
