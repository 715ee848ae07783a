import type { Audit, Upstream } from '@forkless/db';
import type { Vault } from '@forkless/keys';
import { isNamespace, parseAddress } from '@forkless/model';
import {
  checkUpstreamUrl,
  openTenantUpstream,
  type Sample,
  type Trial,
  tryUpstream,
} from '@forkless/upstream';
import type { Dependencies } from './dependencies';
import { credentialOwner, type Sources } from './sources';
import {
  blameField,
  checkNewNamespace,
  moduleIn,
  normalize,
  UpstreamFault,
  type UpstreamInput,
} from './upstream-input';

export interface UpstreamView {
  readonly id: string;
  readonly namespace: string;
  readonly url: string;
  readonly hasCredential: boolean;
  readonly createdAt: Date;
  readonly updatedAt: Date;
}

const toView = ({ id, namespace, url, credential, createdAt, updatedAt }: Upstream): UpstreamView => ({
  id,
  namespace,
  url,
  hasCredential: credential !== null,
  createdAt,
  updatedAt,
});

const originOf = (url: string) => /^(?:git\+)?([a-z]+:\/\/[^/]*)/.exec(url)?.[1]?.toLowerCase();

/** The stored credential, if the edit keeps it. */
function keptCredential(before: Upstream | null, { url, credential }: UpstreamInput): string | undefined {
  if (!before?.credential || credential !== undefined) return undefined;
  if (originOf(before.url) === originOf(url)) return before.credential;
  // Or an admin who never saw the credential could have it sent to a server of their own.
  throw new UpstreamFault(
    'url',
    'The stored credential is for another host. Give the credential again, or clear it.',
  );
}

/** An organization's own upstreams, by namespace. A credential goes in and never comes out. */
export class PrivateUpstreams {
  constructor(
    private readonly deps: Dependencies,
    private readonly sources: Sources,
    private readonly vault: Vault,
  ) {}

  async list(organizationId: string): Promise<UpstreamView[]> {
    const rows = await this.deps.db.upstream.findMany({
      where: { organizationId },
      orderBy: { namespace: 'asc' },
    });
    return rows.map(toView);
  }

  /** Tries the upstream first. An edit keeps the pins: the modules are taken to have moved, not changed. */
  async put(
    organizationId: string,
    given: UpstreamInput,
    audit: Audit<UpstreamView>,
  ): Promise<UpstreamView & { trial: Trial }> {
    const input = normalize(given);
    const { namespace, url, credential } = input;
    const owner = credentialOwner(organizationId, namespace);
    const where = { organizationId_namespace: { organizationId, namespace } };
    const trial = await this.try(input, await this.deps.db.upstream.findUnique({ where }), owner).catch(
      blameField,
    );
    const sealed = credential ? this.vault.seal(credential, owner) : null;
    const data = { url, ...(credential !== undefined && { credential: sealed }) };
    return this.sources.change(organizationId, async (tx) => {
      // Again, since another edit may have come during the trial.
      keptCredential(await tx.upstream.findUnique({ where }), input);
      const row = await tx.upstream.upsert({
        where,
        create: { organizationId, namespace, ...data },
        update: data,
      });
      await tx.versionList.updateMany({ where: { source: row.id }, data: { fetchedAt: new Date(0) } });
      await audit(tx, toView(row));
      return { ...toView(row), trial };
    });
  }

  async remove(organizationId: string, namespace: string, audit: Audit<UpstreamView>): Promise<boolean> {
    if (!isNamespace(namespace)) return false;
    const row = await this.deps.db.upstream.findFirst({
      where: { organizationId, namespace: namespace.toLowerCase() },
    });
    if (!row) return false;
    return this.sources.change(organizationId, async (tx) => {
      const { count } = await tx.upstream.deleteMany({ where: { organizationId, id: row.id } });
      await tx.rangePin.deleteMany({ where: { owner: organizationId, source: row.id } });
      if (count > 0) await audit(tx, toView(row));
      return count > 0;
    });
  }

  private async try(input: UpstreamInput, before: Upstream | null, owner: string): Promise<Trial> {
    const { settings } = this.deps;
    if (!before) checkNewNamespace(input.namespace);
    checkUpstreamUrl(input.url, settings);
    const kept = keptCredential(before, input);
    const secret = kept ? this.vault.open(kept, owner) : input.credential || undefined;
    return tryUpstream(openTenantUpstream(input.url, secret, settings), await this.sample(input, before));
  }

  private async sample({ namespace, module }: UpstreamInput, before: Upstream | null): Promise<Sample> {
    if (module) return { kind: 'named', address: moduleIn(namespace, module) };
    const known =
      before &&
      (await this.deps.db.versionList.findFirst({
        where: { source: before.id },
        select: { spelling: true },
        orderBy: { fetchedAt: 'desc' },
      }));
    return known
      ? { kind: 'known', address: parseAddress(known.spelling) }
      : { kind: 'invented', address: { namespace, name: 'forkless-trial', provider: 'null' } };
  }
}
