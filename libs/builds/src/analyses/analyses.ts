import { sha256 } from '@forkless/artifact';
import type { Analysis, Database } from '@forkless/db';
import type { Jobs } from '@forkless/jobs';
import { Vault } from '@forkless/keys';
import { Refusal } from '@forkless/model';
import type { ModuleStore } from '@forkless/module-store';
import type { Settings } from '@forkless/settings';
import { uuidv7 } from 'uuidv7';
import { ownGenerator } from '../generator';
import { type InputOf, type Kind, type StateOf, tokenOwner } from './analysis-kinds';
import { writeUpload } from './uploads';

const MAX_WAITING = 20;

interface Dependencies {
  readonly settings: Settings;
  readonly db: Database;
  readonly modules: ModuleStore;
  readonly jobs: Jobs;
}

interface Question<K extends Kind> {
  readonly organizationId: string;
  readonly kind: K;
  readonly input: InputOf<K>;
  readonly state: StateOf<K>;
}

export interface AnalysisState<K extends Kind> {
  readonly id: string;
  readonly done: boolean;
  readonly state: StateOf<K>;
}

const select = { id: true, done: true, state: true } as const;

const toState = <K extends Kind>(row: Pick<Analysis, keyof typeof select>): AnalysisState<K> => ({
  ...row,
  state: JSON.parse(row.state) as StateOf<K>,
});

/** Asks the workers for analyses, and reads how far they are. */
export class Analyses {
  private readonly vault: Vault;

  constructor(private readonly deps: Dependencies) {
    this.vault = new Vault(deps.settings);
  }

  /** For a question about pinned packages alone: an earlier analysis of the same question answers it. */
  async obtain<K extends Kind>(question: Question<K>): Promise<AnalysisState<K>> {
    const revision = await this.deps.modules.revision(question.organizationId);
    return this.record(question, { key: sha256(JSON.stringify([question, revision, ownGenerator()])) });
  }

  /** Always a new one. The token goes to the worker in the job, and never into the record. */
  start<K extends Kind>(question: Question<K>, token?: string): Promise<AnalysisState<K>> {
    return this.record(question, { token });
  }

  /** A new one, with a file for the worker to read. */
  async startWith<K extends Kind>(
    question: Question<K>,
    upload: AsyncIterable<Uint8Array>,
  ): Promise<AnalysisState<K>> {
    const { db } = this.deps;
    const id = uuidv7();
    try {
      await writeUpload(db, id, upload);
      return await this.record(question, { id });
    } catch (error) {
      await db.uploadPart.deleteMany({ where: { analysisId: id } });
      throw error;
    }
  }

  async find<K extends Kind>(
    organizationId: string,
    kind: K,
    id: string,
  ): Promise<AnalysisState<K> | undefined> {
    const row = await this.deps.db.analysis.findFirst({ where: { id, organizationId, kind }, select });
    return row ? toState(row) : undefined;
  }

  private async record<K extends Kind>(
    { organizationId, kind, input, state }: Question<K>,
    { id, key, token }: { id?: string; key?: string; token?: string },
  ): Promise<AnalysisState<K>> {
    const { row, isNew } = await this.deps.db.$transaction(async (tx) => {
      await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${`analyses ${organizationId}`}, 0))`;
      const found = key && (await tx.analysis.findFirst({ where: { key, organizationId }, select }));
      if (found) return { row: found, isNew: false };
      if ((await tx.analysis.count({ where: { organizationId, done: false } })) >= MAX_WAITING) {
        throw new Refusal(
          'busy',
          `The limit of ${MAX_WAITING} waiting publications, imports and trials of releases is reached. Try again when some have finished.`,
        );
      }
      const data = {
        id,
        organizationId,
        kind,
        key,
        input: JSON.stringify(input),
        state: JSON.stringify(state),
      };
      return { row: await tx.analysis.create({ data, select }), isNew: true };
    });
    if (isNew) await this.queue(row.id, token);
    return toState(row);
  }

  /** Unlike a download, an analysis does not go on while the queue is away. */
  private async queue(analysisId: string, token: string | undefined): Promise<void> {
    const { db, jobs } = this.deps;
    const sealedToken = token && this.vault.seal(token, tokenOwner(analysisId));
    try {
      await jobs.add('analysis', [{ data: { analysisId, sealedToken } }]);
    } catch {
      // Without its cause, in which a client may repeat the job's data.
      await db.analysis.deleteMany({ where: { id: analysisId } });
      throw new Refusal('internal', 'Forkless cannot reach its job queue just now. Try again shortly.');
    }
  }
}
