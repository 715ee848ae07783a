import { fstatSync, writeSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Settings } from '@forkless/settings';
import type { Logger, LoggerOptions, pino } from 'pino';

export type { Logger };

/** When a log file's disk is full, pino's own writer throws, and then tries for good as the process exits. */
function writeToFile(line: string): void {
  try {
    writeSync(1, line);
  } catch {
    // There is nowhere left to say so.
  }
}

export function createLogger(settings: Pick<Settings, 'logLevel'>, part: string): Logger {
  // Loaded here, so that commands which log nothing do not pay for it at start.
  const create = createRequire(import.meta.url)('pino') as typeof pino;
  const options: LoggerOptions = {
    level: settings.logLevel,
    base: { part, pid: process.pid },
    timestamp: create.stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
    // A pg error carries its client, password and all.
    redact: {
      paths: ['err.client', '*.password', '*.token', '*.credential', '*.headers.authorization'],
      remove: true,
    },
  };
  return create(options, fstatSync(1).isFile() ? { write: writeToFile } : undefined);
}
