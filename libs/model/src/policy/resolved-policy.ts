import type { Condition, ControlDefinition, ControlMode, Remedy, RuleDefinition } from '@forkless/engine';

export interface LeftOut {
  readonly outcome: 'waived' | 'disabled';
  readonly waiver: {
    readonly id: string;
    readonly reason: string;
    readonly expiresAt: string;
    readonly teams?: readonly string[];
  } | null;
}

export interface PolicyRule {
  readonly definition: RuleDefinition;
  readonly params: Readonly<Record<string, unknown>>;
  /** Globs on `namespace/name/provider`, or null for all. A vendored module gets what matches it or a caller of it. */
  readonly modules: readonly string[] | null;
  /** A constraint on the version of each module that `modules` names. Never null: build keys hash this object. */
  readonly versions?: string;
  readonly origin: 'baseline' | 'ruleset' | 'url';
  readonly definedBy: 'built-in' | 'organization';
  readonly ruleset: { readonly name: string; readonly contentHash: string } | null;
  readonly leftOut: LeftOut | null;
}

/** A waiver that is narrowed to some resources. */
export interface Exemption {
  readonly where: Condition;
  readonly waiver: NonNullable<LeftOut['waiver']>;
}

/** How a control applies in one module. A field that has its default is left out. */
export interface AppliedSettings {
  readonly mode?: 'warn';
  /** `joined`: it joined a framework after its release, and nobody has set its mode. */
  readonly warnedBy?: 'baseline' | 'caller' | 'joined';
  readonly fix?: true;
  readonly params?: Readonly<Record<string, unknown>>;
  /** What the caller asked for and the Baseline did not let it have. */
  readonly overruled?: readonly ('mode' | 'fix' | 'params')[];
}

/** What one setting or override says of one control. */
export interface ControlStep {
  /** Globs, as for a rule. Absent: every module. */
  readonly modules?: readonly string[];
  readonly mode?: ControlMode;
  readonly fix?: boolean;
  readonly params?: Readonly<Record<string, unknown>>;
}

/** All that is said of one control. In each list, a later step wins. */
export interface ControlLayers {
  /** Every framework that brings it gained it after its release. */
  readonly joined: boolean;
  /** To leave it out takes a waiver. */
  readonly required: boolean;
  readonly baseline: readonly ControlStep[];
  readonly caller: readonly ControlStep[];
}

/** Its own settings are those of the module that is downloaded. */
export interface PolicyControl extends AppliedSettings {
  readonly id: string;
  readonly leftOut: LeftOut | null;
  /** An organization's own control. */
  readonly definition?: ControlDefinition;
  /** Wherever `fix` can be on. It stands in for the definition's, which may be newer than the snapshot. */
  readonly remedy?: Remedy;
  readonly exemptions?: readonly Exemption[];
  /** Only if a vendored module could get other settings. */
  readonly layers?: ControlLayers;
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
