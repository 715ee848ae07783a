/** Set by proxy.ts on each page request. */
export const NONCE_HEADER = 'x-forkless-nonce';
export const PATH_HEADER = 'x-forkless-path';

/** Set by `forkless serve`, whatever the client sent. */
export const CLIENT_IP_HEADER = 'x-forkless-client-ip';
