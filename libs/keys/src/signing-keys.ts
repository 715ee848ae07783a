import { readFileSync } from 'node:fs';
import { createSigner, generateSigner, publicJwk, type Signer } from '@forkless/artifact';
import type { Audit, Database, Prisma, SigningKey } from '@forkless/db';
import { type Jwks, Refusal } from '@forkless/model';
import { type Settings, StartupError } from '@forkless/settings';
import { LRUCache } from 'lru-cache';
import { Vault } from './vault';

const CURRENT = 'current';
/** How long a process may go on without seeing that another has rotated the key. */
const FRESH_MS = 1000;
const NEWEST_GENERATED = { where: { privateKey: { not: null } }, orderBy: { createdAt: 'desc' } } as const;

function readKeyFile(file: string): Signer {
  try {
    return createSigner(readFileSync(file, 'utf8'));
  } catch (error) {
    throw new StartupError(
      `FORKLESS_SIGNING_KEY_FILE must name an Ed25519 private key in PEM (${(error as Error).message}). \`openssl genpkey -algorithm ed25519\` makes one.`,
    );
  }
}

/** The key that signs manifests: the operator's, or the newest that we made. Every public key is kept for good. */
export class SigningKeys {
  private readonly given: Signer | undefined;
  private readonly vault: Vault;
  private opened: Signer | undefined;
  private readonly currentIds = new LRUCache<string, string>({
    max: 1,
    ttl: FRESH_MS,
    ignoreFetchAbort: true,
    fetchMethod: async () => (await this.current()).kid,
  });

  constructor(
    settings: Settings,
    private readonly db: Database,
  ) {
    this.vault = new Vault(settings);
    this.given = settings.signingKeyFile ? readKeyFile(settings.signingKeyFile) : undefined;
  }

  currentId(): Promise<string> {
    return this.currentIds.forceFetch(CURRENT);
  }

  async signer(): Promise<Signer> {
    const { kid, privateKey } = await this.current();
    if (this.given) return this.given;
    if (this.opened?.kid !== kid) this.opened = createSigner(this.vault.open(privateKey ?? '', kid));
    return this.opened;
  }

  async list(): Promise<{ kid: string; createdAt: Date; current: boolean }[]> {
    const { kid: currentId } = await this.current();
    return (await this.all()).map(({ kid, createdAt }) => ({ kid, createdAt, current: kid === currentId }));
  }

  async jwks(): Promise<Jwks> {
    await this.currentId();
    return {
      keys: (await this.all()).map(({ kid, publicKey: x }) => ({
        kty: 'OKP',
        crv: 'Ed25519',
        x,
        kid,
        use: 'sig',
      })),
    };
  }

  /** Makes a new key and gives its id. Later downloads are built and signed anew. */
  async rotate(audit: Audit<string>): Promise<string> {
    if (this.given) {
      throw new Refusal(
        'invalid_request',
        'The signing key comes from FORKLESS_SIGNING_KEY_FILE. To rotate it, put a new key in that file and restart Forkless.',
      );
    }
    const { kid } = await this.db.$transaction(async (tx) => {
      const key = await this.generate(tx);
      await audit(tx, key.kid);
      return key;
    });
    this.currentIds.clear();
    return kid;
  }

  private all(): Promise<SigningKey[]> {
    return this.db.signingKey.findMany({ orderBy: { createdAt: 'desc' } });
  }

  private async current(): Promise<SigningKey> {
    const { db, given } = this;
    const query: Prisma.SigningKeyFindFirstArgs = given ? { where: { kid: given.kid } } : NEWEST_GENERATED;
    return (
      (await db.signingKey.findFirst(query)) ??
      db.$transaction(async (tx) => {
        await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended('signing key', 0))`;
        const made = await tx.signingKey.findFirst(query);
        if (made || !given) return made ?? this.generate(tx);
        return tx.signingKey.create({ data: { kid: given.kid, publicKey: publicJwk(given.privateKey).x } });
      })
    );
  }

  private generate(tx: Prisma.TransactionClient): Promise<SigningKey> {
    const { kid, privateKey } = generateSigner();
    const pem = privateKey.export({ type: 'pkcs8', format: 'pem' }).toString();
    return tx.signingKey.create({
      data: { kid, publicKey: publicJwk(privateKey).x, privateKey: this.vault.seal(pem, kid) },
    });
  }
}
