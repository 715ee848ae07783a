import type { Audit, SourceHost } from '@forkless/db';
import type { Vault } from '@forkless/keys';
import { Refusal } from '@forkless/model';
import { checkHost, hostIn } from '@forkless/upstream';
import type { Dependencies } from './dependencies';
import type { Sources } from './sources';

/** Each build that meets a git or archive call reads them all. */
const MAX_HOSTS = 200;

export interface SourceHostView extends Pick<SourceHost, 'id' | 'host' | 'createdAt' | 'updatedAt'> {
  readonly hasCredential: boolean;
}

const toView = ({ id, host, credential, createdAt, updatedAt }: SourceHost): SourceHostView => ({
  id,
  host,
  hasCredential: credential !== null,
  createdAt,
  updatedAt,
});

const credentialOwner = (organizationId: string, host: string): string =>
  `source host ${organizationId} ${host}`;

/** The hosts from which an organization lets git and archive calls be fetched. A credential goes in and never comes out. */
export class SourceHosts {
  constructor(
    private readonly deps: Dependencies,
    private readonly sources: Sources,
    private readonly vault: Vault,
  ) {}

  async list(organizationId: string): Promise<SourceHostView[]> {
    return (await this.deps.db.sourceHost.findMany({ where: { organizationId } })).map(toView);
  }

  /** A `credential` that is undefined keeps the stored one, and null clears it. The pins stay. */
  async put(
    organizationId: string,
    { host: given, credential }: { host: string; credential?: string | null },
    audit: Audit<SourceHostView>,
  ): Promise<SourceHostView> {
    const host = checkHost(given, this.deps.settings.privateNetworks);
    const sealed = credential ? this.vault.seal(credential, credentialOwner(organizationId, host)) : null;
    const data = credential === undefined ? {} : { credential: sealed };
    return this.sources.change(organizationId, async (tx) => {
      if ((await tx.sourceHost.count({ where: { organizationId, host: { not: host } } })) >= MAX_HOSTS) {
        throw new Refusal(
          'limit_exceeded',
          `An organization is limited to ${MAX_HOSTS} source hosts. Remove one that no module calls.`,
        );
      }
      const row = await tx.sourceHost.upsert({
        where: { organizationId_host: { organizationId, host } },
        create: { organizationId, host, ...data },
        update: data,
      });
      await audit(tx, toView(row));
      return toView(row);
    });
  }

  /** Its pins go with it. */
  async remove(organizationId: string, given: string, audit: Audit<SourceHostView>): Promise<boolean> {
    const host = hostIn(given);
    const row = host && (await this.deps.db.sourceHost.findFirst({ where: { organizationId, host } }));
    if (!row) return false;
    return this.sources.change(organizationId, async (tx) => {
      const { count } = await tx.sourceHost.deleteMany({ where: { organizationId, id: row.id } });
      if (count > 0) await audit(tx, toView(row));
      return count > 0;
    });
  }

  /** For a fetch from that host, and nothing else. */
  async credentialOf(organizationId: string, host: string | null): Promise<string | undefined> {
    const row = host && (await this.deps.db.sourceHost.findFirst({ where: { organizationId, host } }));
    return row && row.credential
      ? this.vault.open(row.credential, credentialOwner(organizationId, row.host))
      : undefined;
  }
}
