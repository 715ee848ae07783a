export type { Audit } from './audit';
export { Database } from './client';
export * from './generated/client';
export { migrate } from './migrate';
