import { readFileSync } from 'node:fs';
import { createSigner, generateSigner, publicJwk, type Signer } from '@forkless/artifact';
import { type Jwks, Refusal } from '@forkless/contracts';
import type { Prisma, SigningKey } from '@forkless/db';
import { StartupError } from '@forkless/settings';
import { type Audit, type Dependencies, FRESH_MS } from './dependencies';
import { SharedWork } from './shared-work';
import type { Vault } from './vault';

const CURRENT = 'current';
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
  private readonly lookups = new SharedWork<SigningKey>(FRESH_MS);

  constructor(
    private readonly deps: Dependencies,
    private readonly vault: Vault,
  ) {
    const file = deps.settings.signingKeyFile;
    this.given = file ? readKeyFile(file) : undefined;
  }

  async currentId(): Promise<string> {
    return (await this.lookups.run(CURRENT, () => this.current())).kid;
  }

  async signer(): Promise<Signer> {
    const { kid, privateKey } = await this.current();
    return this.given ?? createSigner(this.vault.open(privateKey ?? '', kid));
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
    const { kid } = await this.deps.db.$transaction(async (tx) => {
      const key = await this.generate(tx);
      await audit(tx, key.kid);
      return key;
    });
    this.lookups.forget(CURRENT);
    return kid;
  }

  private all(): Promise<SigningKey[]> {
    return this.deps.db.signingKey.findMany({ orderBy: { createdAt: 'desc' } });
  }

  private async current(): Promise<SigningKey> {
    const { db } = this.deps;
    const { given } = this;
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
