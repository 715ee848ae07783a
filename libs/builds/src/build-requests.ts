import type { Database } from '@forkless/db';
import { type BuildPurpose, buildPurposeSchema, type BuildSpec, moduleId, Refusal } from '@forkless/model';
import { type BuildState, stateColumns, toState } from './build-state';

const MAX_WAITING = { organization: 1000, public: 100 };
const USE_PRECISION_MS = 3_600_000;

export interface Requested {
  readonly state: BuildState;
  readonly purpose: BuildPurpose;
  readonly isNew: boolean;
}

export const isMoreUrgent = (a: BuildPurpose, b: BuildPurpose): boolean =>
  buildPurposeSchema.options.indexOf(a) < buildPurposeSchema.options.indexOf(b);

/** The build that answers for a key. The key's unique index makes it one build, whichever processes ask. */
export async function requestBuild(
  db: Database,
  key: string,
  spec: BuildSpec,
  purpose: BuildPurpose,
): Promise<Requested> {
  for (;;) {
    const found = await db.build.findUnique({
      where: { key },
      select: { ...stateColumns, purpose: true, lastUsedAt: true },
    });
    if (found) {
      const urgent = isMoreUrgent(purpose, found.purpose) ? purpose : found.purpose;
      if (urgent !== found.purpose || Date.now() - found.lastUsedAt.getTime() > USE_PRECISION_MS) {
        await db.build.updateMany({
          where: { id: found.id },
          data: { purpose: urgent, lastUsedAt: new Date() },
        });
      }
      return { state: toState(found), purpose: urgent, isNew: false };
    }
    const created = await insert(db, key, spec, purpose);
    if (created) return { state: created, purpose, isNew: true };
  }
}

async function insert(
  db: Database,
  key: string,
  spec: BuildSpec,
  purpose: BuildPurpose,
): Promise<BuildState | undefined> {
  const { policy, version, host } = spec;
  const organizationId = spec.organization?.id ?? null;
  const limit = organizationId ? MAX_WAITING.organization : MAX_WAITING.public;
  if ((await db.build.count({ where: { organizationId, status: 'queued', purpose } })) >= limit) {
    throw new Refusal(
      'busy',
      `The limit of ${limit} waiting builds is reached. Try again when some have finished.`,
    );
  }
  const [row] = await db.build.createManyAndReturn({
    data: {
      key,
      organizationId,
      module: moduleId(spec.module),
      version,
      host,
      purpose,
      snapshotId: policy.snapshotId,
      ruleIds: [...new Set(policy.rules.map(({ definition }) => definition.id))],
      frameworks: policy.frameworks.map(({ label }) => label),
      spec: JSON.stringify(spec),
    },
    skipDuplicates: true,
    select: stateColumns,
  });
  return row && toState(row);
}
