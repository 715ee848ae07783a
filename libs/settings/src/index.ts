export { dashboardEnvironment } from './dashboard-environment';
export { databaseUrl, deriveKey, embeddedUrlFile, existingSecret, keptSecret } from './data-folder';
export { installPath } from './install-path';
export { loadSettings, type Settings } from './settings';
export { StartupError } from './startup-error';
export { variables } from './variables';
export { FORKLESS_VERSION } from './version';
