export { diskFullMessage, DiskSpace, isOutOfSpace } from './disk-space';
export { createLogger, type Logger } from './logger';
export { type Agents, openAgents, proxyDefaultAgents } from './outgoing/agents';
export { ProxyError, proxyName, proxyRefusal } from './outgoing/proxy-error';
export { runService, type Service } from './run-service';
export { readTls } from './tls';
