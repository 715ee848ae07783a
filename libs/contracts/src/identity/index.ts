export * from './fields';
export * from './roles';
