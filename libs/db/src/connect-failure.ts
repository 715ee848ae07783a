import { StartupError } from '@forkless/settings';
import pg from 'pg';
import { parametersOf } from './tls-mode';

export const NO_SESSION = 'the login was accepted, but no session began, as when a pooler is full';

const ADD_TLS =
  'Add sslmode=verify-full to DATABASE_URL, and sslrootcert=FILE if a private authority signed its certificate.';
const FULL_POOLER =
  "Raise PgBouncer's default_pool_size: allow 20 for each API and worker together. Or the pooler cannot reach Postgres, and its log says why.";

/** By the error's code and message. PgBouncer gives all of its refusals one code, so only their words tell them apart. */
const CURES: readonly (readonly [RegExp, string])[] = [
  [
    /^ERR_TLS_CERT_ALTNAME_INVALID/,
    'Connect by a name that its certificate has. To check only who signed it, put uselibpqcompat=true&sslmode=verify-ca&sslrootcert=FILE into DATABASE_URL.',
  ],
  [/^CERT_(HAS_EXPIRED|NOT_YET_VALID)/, "Renew its certificate, or correct this machine's clock."],
  [
    /does not support SSL/,
    'It offers no TLS, and Forkless never falls back to plain text by itself. Switch TLS on there, or set sslmode=disable in DATABASE_URL.',
  ],
  [/^ERR_OSSL/, 'The sslcert and sslkey of DATABASE_URL must be a pair, in PEM, without a passphrase.'],
  [/^08P01 SSL required/, `It takes only TLS. ${ADD_TLS}`],
  [
    /valid client certificate|certificate required|certificate authentication failed/,
    'Name a client certificate for this user in DATABASE_URL, with sslcert=FILE&sslkey=FILE.',
  ],
  [
    /^28P01|authentication failed|no such user|password must be a|empty password/,
    'Correct the user and password in DATABASE_URL, with special characters percent-encoded. A pooler has its own list of users.',
  ],
  [/^28000/, 'Correct the user in DATABASE_URL, or let that user log in.'],
  [/^3D000/, 'Create that database, or correct its name in DATABASE_URL.'],
  [/no such database/, "Add it to the pooler's [databases], or correct its name in DATABASE_URL."],
  [/^42501/, 'Grant the user CONNECT on that database.'],
  [/^53300/, 'Raise max_connections, or the connection limit of the user or database.'],
  [/max_client_conn/, "Raise the pooler's max_client_conn."],
  [
    /unsupported startup parameter/,
    'The pooler refuses it. Take it out of DATABASE_URL, or unset PGOPTIONS.',
  ],
  [new RegExp(`${NO_SESSION}|query_wait_timeout`), FULL_POOLER],
  [/^08P01/, "If that address is a pooler's, its log says more."],
  [/^57P03/, 'It is starting or stopping. Try again shortly.'],
  [/^(ENOTFOUND|EAI_AGAIN)/, 'That name has no address. Correct the host in DATABASE_URL.'],
  [/^(ECONNREFUSED|ENOENT)/, 'Check that it is running, and DATABASE_URL if you set it.'],
  [
    /^E(TIMEDOUT|\w+UNREACH)|timeout/,
    'Nothing answered in time. Check the address and any firewall, and that a pooler there can reach Postgres.',
  ],
];

/** Says why a connection to this URL failed, and what to do about it. It never shows the password. */
export function connectFailure(url: string, error: unknown): StartupError {
  const { message, code = '' } = error as NodeJS.ErrnoException;
  const { host, port, ssl } = new pg.Client(url);
  const cure = cureFor(`${code} ${message}`, url, Boolean(ssl));
  return new StartupError(`Cannot connect to Postgres at ${host}:${port} (${message || code}). ${cure}`);
}

function cureFor(failure: string, url: string, usesTls: boolean): string {
  if (/^\w*(SELF_SIGNED|UNABLE_TO_(VERIFY|GET_ISSUER)|CERT_SIGNATURE)/.test(failure))
    return unknownAuthority(parametersOf(url)['sslrootcert']);
  if (failure.includes('pg_hba.conf')) {
    const allow = 'Let this user and machine in with a line in its pg_hba.conf.';
    return usesTls ? allow : `This connection had no TLS, which it may require. ${ADD_TLS} Or: ${allow}`;
  }
  return CURES.find(([sign]) => sign.test(failure))?.[1] ?? 'Check DATABASE_URL, and the log of the server.';
}

function unknownAuthority(trusted: string | undefined): string {
  return [
    trusted
      ? `No authority in ${trusted} signed its certificate.`
      : 'No authority that Node knows signed its certificate. Unlike psql, Forkless checks that with sslmode=require too.',
    "Set sslrootcert=FILE in DATABASE_URL, where FILE holds the authority's certificate in PEM, such as your cloud's bundle for databases.",
    process.env['PGSSLROOTCERT'] && 'Forkless does not read PGSSLROOTCERT.',
    'To encrypt without any check, set sslmode=no-verify.',
  ]
    .filter(Boolean)
    .join(' ');
}
