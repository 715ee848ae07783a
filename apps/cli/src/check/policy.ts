import type { Condition, ControlDefinition } from '@forkless/engine';
import type { PolicyControl } from '@forkless/model';
import type { ServerOptions } from '../api/connection';
import type { PolicyOptions } from '../patch/chosen-policy';

export interface CheckPolicyOptions
  extends ServerOptions, Pick<PolicyOptions, 'framework' | 'control' | 'controlFile' | 'mode' | 'param'> {
  readonly baseline?: 'enforced' | 'draft';
}

export interface Waiver {
  readonly id: string;
  readonly target: string;
  readonly modules: readonly string[];
  /** As an exemption. Absent: every resource. */
  readonly where?: Condition | undefined;
  readonly expires_at: string;
}

/** What a plan is held to. */
export interface CheckPolicy {
  /** Null with no server. */
  readonly baseline: 'enforced' | 'draft' | null;
  readonly snapshot: number | null;
  readonly frameworks: readonly string[];
  readonly controls: readonly (PolicyControl & { readonly definition: ControlDefinition })[];
  /** Those that the server names, and this version of the command does not have or cannot read. */
  readonly missing: readonly PolicyControl[];
  readonly waivers: readonly Waiver[];
}
