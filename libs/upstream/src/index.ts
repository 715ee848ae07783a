export { checkUpstreamUrl } from './check-upstream-url';
export { openTenantUpstream, openUpstream } from './open-upstream';
export { overLimit, packageLimits } from './package/limits';
export { readArchive } from './package/read-archive';
export { readFolder } from './package/read-folder';
export type { SourcePackage, Upstream } from './upstream';
