export { addressIn, isAddress, isNamespace, type ModuleAddress, moduleId, spelled } from './address';
export {
  isPublicRegistry,
  type ModuleSource,
  type RegistrySource,
  type RemoteSource,
  sourceOfAddress,
} from './module-source';
export { parseRemoteSource, parseSource, registryAddressOf } from './parse-source';
export { printSource } from './print-source';
export {
  fillIn,
  type GitTemplate,
  parseGitTemplate,
  tagOf,
  TEMPLATE_EXAMPLE,
  versionReader,
} from './git-template';
export { moduleInTemplate, moduleOnGitHub, type SourcedModule } from './match-source';
export { readRemote, type RemotePackage } from './read-remote';
export { shortVersion } from './tag-version';
