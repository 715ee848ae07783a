import { join } from 'node:path';
import { generateSigner } from '@forkless/artifact';
import { Database } from '@forkless/db';
import { onCleanUp, tempDir, testDatabase, testSettings, writeFiles } from '@forkless/testing';
import { SigningKeys } from './signing-keys';

/** A database and a data folder. Each `open()` is like another process on them. */
async function instance() {
  const db = new Database(await testDatabase());
  onCleanUp(() => db.$disconnect());
  const dataDir = tempDir();
  return {
    db,
    open: (env = {}) => new SigningKeys(testSettings({ FORKLESS_DATA_DIR: dataDir, ...env }), db),
  };
}

describe('the signing key', () => {
  test('is made once, and stays published after a rotation', async () => {
    const { open } = await instance();
    const [first, ...others] = await Promise.all([open(), open(), open()].map((keys) => keys.signer()));
    expect(others.map(({ kid }) => kid)).toEqual([first!.kid, first!.kid]);
    const keys = open();
    expect(await keys.currentId()).toBe(first!.kid);
    const kid = await keys.rotate(async () => undefined);
    expect((await open().signer()).kid).toBe(kid);
    expect((await keys.jwks()).keys.map((key) => key.kid)).toEqual([kid, first!.kid]);
    expect(await keys.currentId()).toBe(kid);
    await expect(open({ FORKLESS_SECRET: 'x'.repeat(32) }).signer()).rejects.toThrow('FORKLESS_SECRET');
  });

  test("can be the operator's, of which only the public half is stored", async () => {
    const { db, open } = await instance();
    const { kid, privateKey } = generateSigner();
    const pem = privateKey.export({ type: 'pkcs8', format: 'pem' }).toString();
    const dir = writeFiles(tempDir(), { 'key.pem': `\uFEFF${pem.replaceAll('\n', '\r\n')}`, 'bad.pem': 'x' });
    const keys = open({ FORKLESS_SIGNING_KEY_FILE: join(dir, 'key.pem') });
    expect((await keys.signer()).kid).toBe(kid);
    expect(await db.signingKey.findMany()).toMatchObject([{ kid, privateKey: null }]);
    await expect(keys.rotate(async () => undefined)).rejects.toThrow('FORKLESS_SIGNING_KEY_FILE');
    expect(() => open({ FORKLESS_SIGNING_KEY_FILE: join(dir, 'bad.pem') })).toThrow(
      'must name an Ed25519 private key',
    );
  });
});
