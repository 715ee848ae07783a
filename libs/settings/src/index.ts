export { databaseUrl, deriveKey, embeddedUrlFile, keptSecret } from './data-folder';
export { installPath } from './install-path';
export { createLogger, type Logger } from './logger';
export { runService, type Service } from './run-service';
export { loadSettings, type Settings } from './settings';
export { StartupError } from './startup-error';
export { readTls } from './tls';
export { variables } from './variables';
export { FORKLESS_VERSION } from './version';
