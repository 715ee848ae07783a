import type { VerdictStatus } from '@forkless/contracts';
import { type Verdicts, verdictsOn } from './verdicts';

/** Verdicts that are no pass, and that any Baseline treats alike. */
export interface Finding {
  readonly control: string;
  readonly status: Exclude<VerdictStatus, 'pass'>;
  readonly module: string | null;
  readonly served: boolean;
  /** The resources' type, if a remedy could reach them. */
  readonly fixableType: string | null;
  readonly count: number;
}

const KEY = /\["(?:[^"\\]|\\.)*"\]|\[\d+\]/g;

/** An instance's key may hold dots, and names do not. */
const typeIn = (address: string): string | null => address.replace(KEY, '').split('.').at(-2) ?? null;

export function findingsOf({ resources }: Verdicts): Finding[] {
  const findings = new Map<string, Finding>();
  for (const resource of resources) {
    const { address, module, served, unfixable = [] } = resource;
    for (const [control, status] of verdictsOn(resource)) {
      if (status === 'pass') continue;
      const fixableType = served && !unfixable.includes(control) ? typeIn(address) : null;
      const key = [control, status, module, served, fixableType].join(' ');
      const count = (findings.get(key)?.count ?? 0) + 1;
      findings.set(key, { control, status, module, served, fixableType, count });
    }
  }
  return [...findings.values()];
}
