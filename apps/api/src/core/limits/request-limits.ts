export const MAX_BODY_BYTES = 2 ** 20;
export const MAX_BODY_VALUES = 2_000_000;
/** Of all the bodies past `MAX_BODY_BYTES` that one process holds at a time. */
export const MAX_LARGE_BODY_BYTES = 64 * 2 ** 20;
export const MAX_PATH_SEGMENT = 512;
export const REQUEST_TIMEOUT_MS = 30_000;
