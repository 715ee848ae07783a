import type { ResolvedPolicy } from '@forkless/model';
import { isLasting, notVendored, type Target } from './call-targets';
import type { PackageNode } from './package-node';

/** The packages that a build may do without, and those that it has given up. */
export class OptionalCalls {
  /** The label of the nearest optional package on the way by which each was first reached. */
  private readonly entries = new Map<PackageNode, string>();
  private readonly reasons = new Map<string, string>();

  constructor(private readonly policy: ResolvedPolicy) {}

  reach(node: PackageNode, from: PackageNode, isOptional: boolean): void {
    const entry = isOptional ? node.label : this.entries.get(from);
    if (entry !== undefined) this.entries.set(node, entry);
  }

  whyGivenUp({ identity, isOptional }: Target): string | undefined {
    return isOptional ? this.reasons.get(identity.label) : undefined;
  }

  /** Gives up the optional package that led to a fault. If there is none, the fault is the build's, and is thrown. */
  giveUp(node: PackageNode, error: unknown): undefined {
    if (!isLasting(error)) throw error;
    const entry = this.entries.get(node);
    // Optional packages may have taken the room that another one needs.
    const others = error.code === 'limit_exceeded' ? [...this.entries.values()] : [];
    const blamed = entry === undefined ? others : [entry];
    if (blamed.length === 0) throw error;
    for (const label of blamed) this.reasons.set(label, notVendored(error));
    this.entries.clear();
    return undefined;
  }

  /** Gives up those in which a rule or control failed. False if there is none. */
  giveUpUnpatchable(nodes: Iterable<PackageNode>): boolean {
    const before = this.reasons.size;
    for (const node of nodes) {
      const entry = this.entries.get(node);
      const { ok, rules, controls } = node.patched;
      if (ok || entry === undefined) continue;
      // Or a caller could add a rule that fails, and so keep the Baseline from the package.
      const isCallers = rules.some(
        ({ message }, index) => message && node.rules[index]?.origin !== 'baseline',
      );
      if (isCallers && this.policy.snapshotId !== null) continue;
      const message = [...rules, ...controls].find((result) => result.message)?.message;
      this.reasons.set(entry, notVendored({ message: `In ${node.label}: ${message}` }));
    }
    if (this.reasons.size > before) this.entries.clear();
    return this.reasons.size > before;
  }
}
