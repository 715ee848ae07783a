import { createRequire } from 'node:module';
import type { Settings } from '@forkless/settings';
import type { Logger, pino } from 'pino';

export type { Logger };

export function createLogger(settings: Pick<Settings, 'logLevel'>, part: string): Logger {
  // Loaded here, so that commands which log nothing do not pay for it at start.
  const create = createRequire(import.meta.url)('pino') as typeof pino;
  return create({
    level: settings.logLevel,
    base: { part, pid: process.pid },
    timestamp: create.stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
    // A pg error carries its client, password and all.
    redact: {
      paths: ['err.client', '*.password', '*.token', '*.credential', '*.headers.authorization'],
      remove: true,
    },
  });
}
