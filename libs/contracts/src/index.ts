export * from './client';
export * from './evidence';
export * from './identity';
export * from './registry';
export * from './route';
