import type { ModuleSource } from './module-source';

const USER_INFO = /(?<=https?:\/\/)[^/@\s]+@/i;
const SECRET_VALUE = /(?<=[?&][\w-]*(?:key|token|secret|signature|credential)[\w-]*=)[^&]+/gi;

/** A source as it was written, without the user and password of a URL or the secrets in its query. */
export const printSource = ({ text }: ModuleSource): string =>
  text.replace(USER_INFO, '').replace(SECRET_VALUE, 'REDACTED');

/**
 * What a manifest shows of a source. Unlike `printSource`, it keeps a secret in the query. Manifests are
 * served, so using `printSource` in its place needs a new ENGINE_VERSION.
 */
export const printSourceForManifest = ({ text }: ModuleSource): string =>
  text.replace(/(https?:\/\/)[^/@]*@/, '$1');
