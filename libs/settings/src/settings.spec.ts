import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { databaseUrl, deriveKey } from './data-folder';
import { loadSettings } from './settings';

describe('loadSettings', () => {
  it('makes addresses from the ports', () => {
    expect(loadSettings({ FORKLESS_PORT: ' 9090\r', FORKLESS_DASHBOARD_PORT: '' })).toMatchObject({
      publicUrl: 'http://127.0.0.1:9090',
      dashboardUrl: 'http://127.0.0.1:3000',
      apiUrl: 'http://127.0.0.1:9090',
    });
  });

  it('keeps the dashboard on loopback behind a proxy', () => {
    const settings = loadSettings({
      FORKLESS_PUBLIC_URL: 'https://Registry.Example.com/',
      FORKLESS_LISTEN: '0.0.0.0',
    });
    expect(settings).toMatchObject({
      publicUrl: 'https://registry.example.com',
      apiUrl: 'http://127.0.0.1:8080',
    });
  });

  it.each([
    [{ FORKLESS_PORT: '70000' }, 'FORKLESS_PORT must be a whole number from 1 to 65535.'],
    [{ FORKLESS_PUBLIC_URL: 'https://example.com/forkless' }, 'FORKLESS_PUBLIC_URL must have no path'],
    [{ FORKLESS_PUBLIC_URL: 'example.com' }, 'FORKLESS_PUBLIC_URL must be a URL such as'],
    [{ FORKLESS_UPSTREAM: 'https://example.com/{namespace}/{name}' }, 'git+ and a URL template'],
    [{ FORKLESS_UPSTREAM: 'git+https://example.com/one-repository' }, 'a URL template that holds {name}'],
    [{ FORKLESS_UPSTREAM: 'git+https://example.com/all//{name}?ref=main' }, 'needs {version} once'],
    [{ FORKLESS_SIGN_UP: 'closed' }, 'FORKLESS_SIGN_UP must be true or false.'],
    [{ FORKLESS_SECRET: 'short' }, 'openssl rand -hex 32'],
    [{ FORKLESS_TLS_CERT_FILE: 'cert.pem' }, 'FORKLESS_TLS_KEY_FILE must be set too'],
    [{ FORKLESS_S3_ENDPOINT: 'http://s3' }, 'FORKLESS_S3_BUCKET must be set too'],
    [{ FORKLESS_PRIVATE_NETWORKS: '10.0.0.0/8, intranet' }, 'must list address ranges'],
    [{ DATABASE_URL: 'mysql://db' }, 'DATABASE_URL must be a URL such as postgresql://'],
  ])('refuses %j', (env, message) => {
    expect(() => loadSettings(env)).toThrow(message);
  });
});

describe('the data folder', () => {
  const dataDir = mkdtempSync(join(tmpdir(), 'forkless-'));
  const settings = loadSettings({ FORKLESS_DATA_DIR: dataDir });
  afterAll(() => rmSync(dataDir, { recursive: true }));

  it('keeps one private secret, and derives a key for each purpose', () => {
    expect(deriveKey(settings, 'a')).toEqual(deriveKey(settings, 'a'));
    expect(deriveKey(settings, 'a')).not.toEqual(deriveKey(settings, 'b'));
    expect(statSync(join(dataDir, 'secret')).mode & 0o777).toBe(0o600);
  });

  it('derives no key from a secret that was emptied', () => {
    writeFileSync(join(dataDir, 'secret'), '\n');
    expect(() => deriveKey(settings, 'a')).toThrow('secret is empty. Restore it from a backup');
  });

  it('says how to get a database when none runs', () => {
    expect(() => databaseUrl(settings)).toThrow('Start `forkless serve` with the same FORKLESS_DATA_DIR');
  });
});
