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
