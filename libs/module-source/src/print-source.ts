import type { ModuleSource } from './module-source';

// Over http a user's name can itself be the token. Elsewhere, as in ssh://git@, it is no secret.
const USER_INFO = /(?<=https?:\/\/)[^/?\s]+@/i;
const PASSWORD = /(?<=:\/\/[^/:@\s]*):[^/?\s]*(?=@)/;
// A name with a percent escape could spell any of these words.
const SECRET_NAME = /key|token|secret|sig|credential|pass|pwd|auth|jwt|%/i;
const PARAMETER = /(?<=[?&])([^=&?]*)=[^&]+/g;

/** A source as it was written, without the user and password of a URL or the secrets in its query. */
export const printSource = ({ text }: ModuleSource): string =>
  text
    .replace(USER_INFO, '')
    .replace(PASSWORD, '')
    .replace(PARAMETER, (whole, name: string) => (SECRET_NAME.test(name) ? `${name}=REDACTED` : whole));
