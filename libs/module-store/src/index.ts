export { ModuleStore } from './module-store';
export { checkPublishable } from './publishable';
export { UpstreamFault } from './upstream-input';
