import { sha256 } from '@forkless/artifact';
import type { Audit, SourcePin } from '@forkless/db';
import { Refusal } from '@forkless/model';
import type { ArchivePackage, GitPackage } from '@forkless/module-source';
import {
  type HostedSource,
  hostedSource,
  type SourcePackage,
  SourceReader,
  timeLimit,
} from '@forkless/upstream';
import type { Dependencies } from './dependencies';
import type { PackagePins } from './package-pins';
import type { SourceHosts } from './source-hosts';
import type { Sources } from './sources';

// The command line gives up after 30 s.
const REPIN_MS = 25_000;
const REPIN_ONE_MS = 10_000;
const REPIN_AT_ONCE = 4;

type Named = Pick<SourcePin, 'source' | 'ref'>;

export interface Repinned {
  /** `to` is null where the pin was dropped, so that the next build makes a new one. */
  readonly moved: (Named & { from: string; to: string | null })[];
  readonly failed: (Named & { reason: string })[];
}

/** An archive's query may tell it from another, so all of it counts. */
const keyOf = ({ kind, name, url, ref, checksum }: HostedSource): string =>
  sha256(JSON.stringify([kind === 'git' ? name : url, ref, checksum]));

const canMove = ({ ref, checksum, revision }: SourcePin): boolean =>
  !checksum && !(ref && ref.length >= 7 && revision.startsWith(ref.toLowerCase()));

/** A nested call's ref or URL is followed once for each organization, and stays until an admin re-pins it. */
export class SourcePins {
  constructor(
    private readonly deps: Dependencies,
    private readonly sources: Sources,
    private readonly hosts: SourceHosts,
    private readonly packages: PackagePins,
  ) {}

  /** Undefined unless the organization allows the source's host. */
  async get(organizationId: string, remote: GitPackage | ArchivePackage) {
    const { db, settings } = this.deps;
    const hosts = await this.hosts.list(organizationId);
    const source = hostedSource(
      remote,
      hosts.map(({ host }) => host),
      settings.localUpstreamDirs,
    );
    if (!source) return undefined;
    const reader = () =>
      this.readerOf(organizationId, source, timeLimit(settings.buildTimeoutSeconds * 1000));
    const id = { organizationId, key: keyOf(source) };
    const where = { organizationId_key: id };
    let pin = await db.sourcePin.findUnique({ where });
    let first: (SourcePackage & { revision: string }) | undefined;
    if (!pin) {
      first = await (await reader()).fetch();
      const { kind, name, url, ref, checksum } = source;
      const hostId = hosts.find(({ host }) => host === source.host)?.id;
      const row = { hostId, source: name, url: kind === 'git' || url === name ? url : null, ref, checksum };
      // Another build may have pinned it first.
      await db.sourcePin.createMany({
        data: [{ ...id, ...row, revision: first.revision }],
        skipDuplicates: true,
      });
      pin = await db.sourcePin.findUniqueOrThrow({ where });
    }
    const { revision } = pin;
    const fetched = await this.packages.keep({
      id: { source: pin.id, module: source.subdir, version: revision },
      label: `${source.name} at ${revision}`,
      fetch: async () => (first?.revision === revision ? first : (await reader()).fetch(revision)),
    });
    return { source, revision, fetched };
  }

  list(organizationId: string, source?: string) {
    return this.deps.db.sourcePin.findMany({
      where: { organizationId, source },
      include: { host: { select: { host: true } } },
      orderBy: [{ source: 'asc' }, { ref: 'asc' }],
    });
  }

  /** Moves the pins of one source, or of all, to what their refs and URLs lead to now. One that cannot be asked stays. */
  async repin(organizationId: string, source: string | undefined, audit: Audit<Repinned>): Promise<Repinned> {
    const pending = (await this.list(organizationId, source)).filter(canMove).values();
    const deadline = AbortSignal.timeout(REPIN_MS);
    const moves: { pin: SourcePin; to: string | null }[] = [];
    const failed: Repinned['failed'] = [];
    const work = async (): Promise<void> => {
      for (const { host, ...pin } of pending) {
        try {
          const signal = AbortSignal.any([deadline, AbortSignal.timeout(REPIN_ONE_MS)]);
          const to = await this.currentRevision(pin, host?.host ?? null, signal);
          if (to !== pin.revision) moves.push({ pin, to });
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
          failed.push({ source: pin.source, ref: pin.ref, reason: error.message });
        }
      }
    };
    await Promise.all(Array.from({ length: REPIN_AT_ONCE }, work));
    const moved = moves.map(({ pin, to }) => ({ source: pin.source, ref: pin.ref, from: pin.revision, to }));
    const result = { moved, failed };
    if (moves.length === 0) await this.deps.db.$transaction((tx) => audit(tx, result));
    else {
      await this.sources.change(organizationId, async (tx) => {
        for (const { pin, to } of moves) {
          // Under a new id, so that the files which were kept for the old one are cleaned up.
          const { id, pinnedAt, ...row } = pin;
          const { count } = await tx.sourcePin.deleteMany({ where: { organizationId, id } });
          if (count > 0 && to) await tx.sourcePin.create({ data: { ...row, revision: to } });
        }
        await audit(tx, result);
      });
    }
    return result;
  }

  /** Null for a URL with a secret, which only a module's own code holds. */
  private async currentRevision(pin: SourcePin, host: string | null, signal: AbortSignal) {
    const { organizationId, source: name, url, ref } = pin;
    if (url === null) return null;
    const kind = name.startsWith('git::') ? 'git' : 'archive';
    const source = { kind, host, url, name, ref, checksum: null, subdir: '.' } as const;
    return (await this.readerOf(organizationId, source, signal)).currentRevision();
  }

  private async readerOf(organizationId: string, source: HostedSource, signal: AbortSignal) {
    const credential = await this.hosts.credentialOf(organizationId, source.host);
    return new SourceReader(source, this.deps.settings, { credential, signal });
  }
}
