export { ModuleStore } from './module-store';
export { UpstreamFault } from './upstream-input';
