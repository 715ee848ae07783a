import type { ForkImport, Upgrades } from '@forkless/contracts';
import type { RuleUse } from '@forkless/engine';
import type { ModuleAddress } from '@forkless/model';
import type { ForkLocation } from '@forkless/upstream';

/** By kind: what is asked, and what is known so far. */
interface AnalysisKinds {
  fork_import: {
    input: {
      readonly fork: ForkLocation;
      /** Whether its job was given one. */
      readonly hasToken: boolean;
      readonly module: ModuleAddress;
      readonly version?: string | undefined;
      readonly ruleId: string;
      /** For the source line. */
      readonly server: string;
      /** Why that line would be refused today. */
      readonly sourceWarning?: string | undefined;
      readonly allFiles?: boolean | undefined;
      readonly leaveOut?: readonly string[] | undefined;
    };
    state: Omit<ForkImport, 'id' | 'status'>;
  };
  upgrades: {
    input: { readonly rule: RuleUse; readonly module: ModuleAddress };
    state: Omit<Upgrades, 'id' | 'status'>;
  };
}

export type Kind = keyof AnalysisKinds;
export type InputOf<K extends Kind> = AnalysisKinds[K]['input'];
export type StateOf<K extends Kind> = AnalysisKinds[K]['state'];

/** Binds a sealed token to its analysis. */
export const tokenOwner = (analysisId: string): string => `analysis ${analysisId}`;
