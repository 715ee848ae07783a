export * from './client';
export * from './identity';
export * from './registry';
export * from './route';
