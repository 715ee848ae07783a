export { Database } from './client';
export * from './generated/client';
export { migrate } from './migrate';
