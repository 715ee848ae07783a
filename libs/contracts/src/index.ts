export type * from './build-spec';
export * from './client';
export * from './identity';
export * from './modules';
export * from './registry';
export * from './route';
