import type { Logger } from '@forkless/service';
import type { LoggerService } from '@nestjs/common';

export const nestLogger = (logger: Logger): LoggerService => ({
  log: (message: unknown) => logger.debug(message),
  warn: (message: unknown) => logger.warn(message),
  error: (message: unknown) => logger.error(message),
});
