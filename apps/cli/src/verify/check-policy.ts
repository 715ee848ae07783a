import { type ApiClient, resolveCalls } from '@forkless/contracts';
import { type Manifest, MAX_POLICY_ENTRIES } from '@forkless/model';
import type { CallSource } from './call-source';
import { type Finding, REFRESH } from './findings';

export interface Waiver {
  readonly id: string;
  /** The rule or control that was left out. */
  readonly target: string;
  readonly reason: string;
  readonly expires_at: string;
  /** Absent: every caller. */
  readonly teams?: readonly string[];
  /** Absent: every resource. */
  readonly where?: object;
}

export const waiversOf = ({ operational_rules: rules, controls }: Manifest): Waiver[] => [
  ...rules.flatMap(({ rule, waiver }) => (waiver ? [{ ...waiver, target: rule }] : [])),
  ...controls.flatMap(({ control_id: id, waiver }) => (waiver ? [{ ...waiver, target: id }] : [])),
  ...controls.flatMap(({ control_id: id, exemptions = [] }) =>
    exemptions.map(({ waiver, where }) => ({ ...waiver, target: id, where })),
  ),
];

/** Without the server's list of waivers in force, only their end dates are known. */
export function checkWaivers(manifest: Manifest, inForce?: ReadonlySet<string>): Finding[] {
  return waiversOf(manifest).flatMap(({ id, target, expires_at: end }): Finding[] => {
    const expired = !(Date.parse(end) > Date.now());
    if (inForce ? inForce.has(id) : !expired) return [];
    const cause = `The waiver for ${target} ${expired ? `lapsed at ${end}` : 'was revoked'}.`;
    return [{ code: 'lapsed_waiver', message: `${cause} Ask for another, or stop disabling it. ${REFRESH}` }];
  });
}

export interface SignedCall {
  readonly source: CallSource;
  readonly manifest: Manifest;
  readonly findings: Finding[];
}

/** Asks what a download of each call would get now, and adds a finding where the installed one differs. */
export async function checkPolicy(api: ApiClient, org: string, signed: readonly SignedCall[]): Promise<void> {
  for (let start = 0; start < signed.length; start += MAX_POLICY_ENTRIES) {
    const batch = signed.slice(start, start + MAX_POLICY_ENTRIES);
    const calls = batch.map(({ source, manifest }) => ({
      host: manifest.host ?? '',
      module: source.module,
      version: manifest.module.version ?? '',
      ruleset: source.ruleset,
      add_rules: source.addRules,
      disable: source.disable,
      mode: source.mode,
      fix: source.fix,
    }));
    const today = await api(resolveCalls, { params: { org }, body: { calls } });
    const inForce = new Set(today.waivers.map(({ id }) => id));

    batch.forEach(({ manifest, findings }, index) => {
      const lapsed = checkWaivers(manifest, inForce);
      findings.push(...lapsed);
      const { rules_hash: rulesHash, refusal } = today.calls[index] ?? {};
      if (manifest.posture.snapshot_id !== (today.snapshot?.id ?? null)) {
        const now = today.snapshot ? `Baseline #${today.snapshot.number}` : 'none';
        const then = manifest.posture.snapshot_id
          ? 'under an older Baseline'
          : 'before a Baseline was Enforced';
        findings.push({
          code: 'older_baseline',
          message: `It was built ${then}; ${org} now Enforces ${now}. ${REFRESH}`,
        });
      } else if (!refusal && lapsed.length === 0 && rulesHash !== manifest.posture.rules_hash) {
        const message = `Its rules or controls are not those that the call gets today: a Ruleset, rule or waiver may have changed. ${REFRESH}`;
        findings.push({ code: 'policy_changed', message });
      }
      if (refusal)
        findings.push({ code: 'policy_changed', message: `A download would be refused today: ${refusal}` });
    });
  }
}
