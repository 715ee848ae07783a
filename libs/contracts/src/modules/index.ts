export * from './address';
export * from './build-record';
export * from './manifest';
export * from './refusal';
export * from './versions';
