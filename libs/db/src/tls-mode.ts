import { existsSync, readFileSync } from 'node:fs';
import { StartupError } from '@forkless/settings';

const MODES = ['disable', 'allow', 'prefer', 'require', 'verify-ca', 'verify-full', 'no-verify'];
const FILES = ['sslrootcert', 'sslcert', 'sslkey'];
// Debian and Alpine; Red Hat; macOS. Node's own list of authorities is not the system's.
const SYSTEM_BUNDLES = [
  '/etc/ssl/certs/ca-certificates.crt',
  '/etc/pki/tls/certs/ca-bundle.crt',
  '/etc/ssl/cert.pem',
];

/** Of a parameter that is given twice the last counts, as it does for pg. */
export const parametersOf = (url: string): Partial<Record<string, string>> =>
  Object.fromEntries(new URL(url).searchParams);

/**
 * The URL as pg should get it. For pg 8, every mode that libpq has for TLS means verify-full, and URLs in use rely on
 * that. pg 9 is to check less, so this spells it out.
 */
export function withExplicitTls(url: string): string {
  const given = parametersOf(url);
  const added: Record<string, string> = {};
  const { sslmode = '', sslrootcert, uselibpqcompat } = given;
  if (!['', 'disable', 'no-verify'].includes(sslmode) && uselibpqcompat !== 'true')
    added['sslmode'] = 'verify-full';
  // Anybody can get a certificate from these, so the name must be checked. libpq insists on that too.
  if (sslrootcert === 'system') Object.assign(added, { sslmode: 'verify-full', sslrootcert: systemBundle() });
  if (![...FILES, 'sslmode', 'ssl'].some((name) => given[name])) checkVariable();
  for (const name of FILES) checkFile(name, added[name] ?? given[name]);
  // Appended, since pg would misread some queries once they were encoded anew.
  const suffix = Object.entries(added).map(([name, value]) => `&${name}=${encodeURI(value)}`);
  return url.replace(/(#.*)?$/, () => suffix.join(''));
}

function systemBundle(): string {
  const bundle = process.env['SSL_CERT_FILE'] || SYSTEM_BUNDLES.find((file) => existsSync(file));
  if (bundle) return bundle;
  throw new StartupError(
    'DATABASE_URL has sslrootcert=system, but this machine has no list of authorities. Install ca-certificates, or name a file.',
  );
}

/** pg takes a mode that it does not know for no TLS at all. */
function checkVariable(): void {
  const mode = process.env['PGSSLMODE'];
  if (!mode || MODES.includes(mode)) return;
  throw new StartupError(`PGSSLMODE is "${mode}". Set it to one of ${MODES.join(', ')}.`);
}

function checkFile(name: string, file: string | undefined): void {
  if (!file) return;
  try {
    readFileSync(file);
  } catch (error) {
    throw new StartupError(
      `Cannot read ${file}, the ${name} of DATABASE_URL (${(error as NodeJS.ErrnoException).code}). Give the full path of a file that this process may read.`,
    );
  }
}
