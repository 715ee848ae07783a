export { ModuleStore } from './module-store';
