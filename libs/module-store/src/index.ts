export { ModuleStore } from './module-store';
export { SharedWork } from './shared-work';
