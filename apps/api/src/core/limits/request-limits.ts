export const MAX_BODY_BYTES = 2 ** 20;
export const MAX_PATH_SEGMENT = 512;
export const REQUEST_TIMEOUT_MS = 30_000;
