export { checkUpstreamUrl } from './check-upstream-url';
export { EXAMPLE_NAMESPACE } from './example-module';
export { readLocalCommit } from './git/local-commit';
export { openTenantUpstream, openUpstream } from './open-upstream';
export { overLimit, packageLimits } from './package/limits';
export { readArchive } from './package/read-archive';
export { readFolder } from './package/read-folder';
export { type Sample, type Trial, tryUpstream } from './try-upstream';
export type { SourcePackage, Upstream } from './upstream';
