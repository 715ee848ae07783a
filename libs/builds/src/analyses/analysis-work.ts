import type { Refusal } from '@forkless/model';
import type { ModuleStore } from '@forkless/module-store';
import type { Settings } from '@forkless/settings';
import type { Upstream } from '@forkless/upstream';
import type { Steps } from '../threads/step-messages';
import type { InputOf, Kind, StateOf } from './analysis-kinds';

export interface AnalysisTools<K extends Kind> {
  readonly settings: Settings;
  readonly organizationId: string;
  readonly modules: ModuleStore;
  /** The organization's. */
  readonly upstream: Upstream;
  readonly token: string | undefined;
  readonly signal: AbortSignal;
  upload(): Promise<Buffer>;
  /** Runs a step in a thread. */
  compute<Name extends keyof Steps>(
    step: Name,
    input: Parameters<Steps[Name]>[0],
  ): Promise<ReturnType<Steps[Name]>>;
  /** Tells whoever polls. */
  report(state: StateOf<K>): Promise<void>;
}

export interface Progress<K extends Kind> {
  readonly state: StateOf<K>;
  readonly done: boolean;
}

/** An analysis goes in parts. Each has the time limit of a build, and other organizations get their turn in between. */
export interface AnalysisWork<K extends Kind> {
  nextPart(input: InputOf<K>, state: StateOf<K>, tools: AnalysisTools<K>): Promise<Progress<K>>;
  /** What stands in for a part that failed. */
  afterFailure(state: StateOf<K>, refusal: Refusal): Progress<K>;
}
