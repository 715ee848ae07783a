export { type FakeRegistry, fakeRegistry } from './fake-registry';
export { type GitUpstream, gitUpstream, type ModuleFiles } from './git-upstream';
