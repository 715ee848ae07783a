import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
import { Refusal } from '@forkless/model';
import { deriveKey, type Settings } from '@forkless/settings';

const CIPHER = 'aes-256-gcm';
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** Encrypts secrets at rest. `owner` binds one to its row, so it is no use when copied to another. */
export class Vault {
  private readonly key: Buffer;

  constructor(settings: Settings) {
    this.key = deriveKey(settings, 'stored secrets');
  }

  seal(secret: string, owner: string): string {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(CIPHER, this.key, nonce).setAAD(Buffer.from(owner));
    const body = Buffer.concat([cipher.update(secret, 'utf8'), cipher.final()]);
    return Buffer.concat([nonce, cipher.getAuthTag(), body]).toString('base64');
  }

  open(sealed: string, owner: string): string {
    try {
      const bytes = Buffer.from(sealed, 'base64');
      const decipher = createDecipheriv(CIPHER, this.key, bytes.subarray(0, NONCE_BYTES), {
        authTagLength: TAG_BYTES,
      });
      decipher.setAAD(Buffer.from(owner)).setAuthTag(bytes.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
      return Buffer.concat([
        decipher.update(bytes.subarray(NONCE_BYTES + TAG_BYTES)),
        decipher.final(),
      ]).toString();
    } catch (cause) {
      throw new Refusal(
        'internal',
        'Forkless cannot decrypt a stored key or credential. Its operator must give every process the FORKLESS_SECRET that it was stored under. If that is lost, an admin must enter the credential again.',
        { cause },
      );
    }
  }
}
