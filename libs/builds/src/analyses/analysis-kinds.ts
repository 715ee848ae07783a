import type { Auditable } from '@forkless/accounts';
import type { ForkImport, Publication, Readme, Upgrades } from '@forkless/contracts';
import type { RuleUse } from '@forkless/engine';
import type { ModuleAddress, RefusalCode } from '@forkless/model';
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
  publication: {
    /** The package is the analysis's upload. */
    input: { readonly address: ModuleAddress; readonly shadow: boolean; readonly by: Auditable };
    state: Omit<Publication, 'id' | 'status'>;
  };
  readme: {
    input: { readonly address: ModuleAddress; readonly version: string };
    state: {
      readonly readme: Readme | null;
      readonly error?: { readonly code: RefusalCode; readonly message: string };
    };
  };
}

export type Kind = keyof AnalysisKinds;
export type InputOf<K extends Kind> = AnalysisKinds[K]['input'];
export type StateOf<K extends Kind> = AnalysisKinds[K]['state'];

/** Binds a sealed token to its analysis. */
export const tokenOwner = (analysisId: string): string => `analysis ${analysisId}`;
