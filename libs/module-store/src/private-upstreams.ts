import type { Audit, Upstream } from '@forkless/db';
import type { Vault } from '@forkless/keys';
import { isNamespace, Refusal, shown } from '@forkless/model';
import { checkUpstreamUrl } from '@forkless/upstream';
import type { Dependencies } from './dependencies';
import { credentialOwner, type Sources } from './sources';

export interface UpstreamView {
  readonly id: string;
  readonly namespace: string;
  readonly url: string;
  readonly hasCredential: boolean;
  readonly createdAt: Date;
  readonly updatedAt: Date;
}

export interface UpstreamInput {
  readonly namespace: string;
  readonly url: string;
  /** Undefined keeps the stored one, and null clears it. */
  readonly credential?: string | null;
}

const toView = ({ id, namespace, url, credential, createdAt, updatedAt }: Upstream): UpstreamView => ({
  id,
  namespace,
  url,
  hasCredential: credential !== null,
  createdAt,
  updatedAt,
});

const invalid = (message: string) => new Refusal('invalid_request', message);
const originOf = (url: string) => /^(?:git\+)?([a-z]+:\/\/[^/]*)/.exec(url)?.[1]?.toLowerCase();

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

  /** An edit keeps the pins: the modules are taken to have moved, not changed. */
  async put(organizationId: string, input: UpstreamInput, audit: Audit<UpstreamView>): Promise<UpstreamView> {
    const namespace = input.namespace.toLowerCase();
    const url = input.url.trim();
    const secret = input.credential && input.credential.trim();
    if (!isNamespace(namespace)) {
      throw invalid(
        `${shown(namespace)} is no namespace. Use up to 64 letters and digits, with - and _ inside.`,
      );
    }
    if (secret && !/^[ -~]+$/.test(secret)) {
      throw invalid('The credential must be a token or user:password, in ASCII and on one line.');
    }
    checkUpstreamUrl(url, this.deps.settings);
    const sealed = secret ? this.vault.seal(secret, credentialOwner(organizationId, namespace)) : null;
    const data = { url, ...(secret !== undefined && { credential: sealed }) };
    const where = { organizationId_namespace: { organizationId, namespace } };
    return this.sources.change(organizationId, async (tx) => {
      const before = await tx.upstream.findUnique({ where });
      // Or an admin who never saw the credential could have it sent to a server of their own.
      if (before?.credential && secret === undefined && originOf(before.url) !== originOf(url)) {
        throw invalid('The stored credential is for another host. Give the credential again, or clear it.');
      }
      const row = await tx.upstream.upsert({
        where,
        create: { organizationId, namespace, ...data },
        update: data,
      });
      await tx.versionList.updateMany({ where: { source: row.id }, data: { fetchedAt: new Date(0) } });
      await audit(tx, toView(row));
      return toView(row);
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
}
