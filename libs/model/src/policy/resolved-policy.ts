import type { RuleDefinition } from '@forkless/engine';

export interface LeftOut {
  readonly outcome: 'waived' | 'disabled';
  readonly waiver: { readonly id: string; readonly reason: string; readonly expiresAt: string } | null;
}

export interface PolicyRule {
  readonly definition: RuleDefinition;
  readonly params: Readonly<Record<string, unknown>>;
  /** Globs on `namespace/name/provider`, or null for all. A vendored module gets what matches it or a caller of it. */
  readonly modules: readonly string[] | null;
  readonly origin: 'baseline' | 'ruleset' | 'url';
  readonly definedBy: 'built-in' | 'organization';
  readonly ruleset: { readonly name: string; readonly contentHash: string } | null;
  readonly leftOut: LeftOut | null;
}

export interface PolicyControl {
  readonly id: string;
  readonly leftOut: LeftOut | null;
}

/** All that policy decides about one download, sorted so that equal policies serialize alike. */
export interface ResolvedPolicy {
  readonly snapshotId: string | null;
  readonly rules: readonly PolicyRule[];
  readonly controls: readonly PolicyControl[];
  readonly frameworks: readonly { readonly label: string; readonly id: string; readonly name: string }[];
  /** Null allows every module. `versions` is a Terraform version constraint. */
  readonly allowedModules: readonly { readonly module: string; readonly versions?: string }[] | null;
  readonly refuseUnpatchedCalls: boolean;
}
