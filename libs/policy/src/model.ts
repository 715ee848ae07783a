import type { Condition, ControlDefinition, ControlMode, Remedy, RuleDefinition } from '@forkless/engine';
import type { BaselineConfig, PolicyRule, RuleEntry, RulesetContent, VersionNotice } from '@forkless/model';

export interface FrameworkControls {
  readonly label: string;
  readonly id: string;
  readonly name: string;
  readonly controls: readonly string[];
  /** Those of `controls` that it gained after its release. */
  readonly joined?: readonly string[];
}

/** What the instance offers to every organization. */
export interface Catalog {
  readonly rules: ReadonlyMap<string, RuleDefinition>;
  readonly controls: ReadonlyMap<string, ControlDefinition>;
  readonly frameworks: ReadonlyMap<string, FrameworkControls & { readonly enabled: boolean }>;
}

export type ControlCatalog = Pick<Library, 'controls' | 'ownControls' | 'frameworks'>;

/** The catalog, with one organization's own rules and controls laid over it. */
export interface Library extends Catalog {
  readonly ownRules: ReadonlyMap<string, RuleDefinition>;
  /** They are in `controls` too. */
  readonly ownControls?: ReadonlyMap<string, ControlDefinition>;
}

export type KnownRule = Pick<PolicyRule, 'definition' | 'definedBy'>;
export type ConfiguredRule = KnownRule & Pick<PolicyRule, 'params' | 'modules' | 'versions'>;

/** What a Baseline's ids stood for when it was frozen. */
export interface FrozenDefinitions {
  readonly rules: readonly ConfiguredRule[];
  readonly frameworks: readonly FrameworkControls[];
  readonly callerRules: BaselineConfig['caller_rules'];
  /** The organization's own controls that it requires. */
  readonly controls?: readonly ControlDefinition[];
  /** The frameworks that its overrides select by. */
  readonly selected?: readonly Pick<FrameworkControls, 'label' | 'controls'>[];
  /** By control id, the remedies that it may apply. */
  readonly remedies?: Readonly<Record<string, Remedy>>;
}

export interface FrozenBaseline {
  /** Null for a draft. */
  readonly id: string | null;
  readonly number: number | null;
  readonly config: BaselineConfig;
  readonly frozen: FrozenDefinitions;
}

export interface ApprovedWaiver {
  readonly id: string;
  readonly target: string;
  readonly modules: readonly string[];
  /** Globs. Absent: every caller. */
  readonly teams?: readonly string[];
  /** Absent: every resource. */
  readonly where?: Condition;
  readonly reason: string;
  readonly expiresAt: Date;
  readonly automatic: boolean;
}

export interface OrganizationPolicy {
  /** Null for a caller without an account. */
  readonly slug: string | null;
  readonly library: Library;
  readonly baseline: FrozenBaseline | null;
  readonly rulesets: ReadonlyMap<string, RulesetContent>;
  readonly waivers: readonly ApprovedWaiver[];
  /** By module, then by version. */
  readonly notices?: ReadonlyMap<string, ReadonlyMap<string, VersionNotice>>;
}

/** What a source, a preview or `forkless patch` asks of the controls. */
export interface ControlChoice {
  readonly mode?: ControlMode;
  readonly fix?: boolean;
  /** Single controls to add. No source can name any. */
  readonly controls?: readonly string[];
  /** By control id. No source can carry any. */
  readonly params?: Readonly<Record<string, Readonly<Record<string, unknown>>>>;
}

export interface CallerRequest extends ControlChoice {
  /** `namespace/name/provider` in lower case. */
  readonly module: string;
  readonly version: string;
  readonly rules: readonly RuleEntry[];
  readonly ruleset: string | null;
  readonly disable: readonly string[];
  /** Those of the member or service token. Absent: none. */
  readonly teams?: readonly string[];
}
