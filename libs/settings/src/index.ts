export { dashboardEnvironment } from './dashboard-environment';
export { databaseUrl, deriveKey, embeddedUrlFile, existingSecret, keptSecret } from './data-folder';
export { installPath } from './install-path';
export {
  checkProxySettings,
  type ForwardProxy,
  isLoopback,
  proxyFor,
  type ProxySettings,
  readProxySettings,
} from './proxy';
export { loadSettings, type Settings } from './settings';
export { StartupError } from './startup-error';
export { variables } from './variables';
export { FORKLESS_VERSION } from './version';
