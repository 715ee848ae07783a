export { diskFullMessage, DiskSpace, isOutOfSpace } from './disk-space';
export { createLogger, type Logger } from './logger';
export { runService, type Service } from './run-service';
export { readTls } from './tls';
