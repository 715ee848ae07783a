import 'reflect-metadata';
import { createLogger, type Logger, readTls, type Service } from '@forkless/service';
import type { Settings } from '@forkless/settings';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import type { FastifyInstance } from 'fastify';
import { AppModule } from './app.module';
import { addBodyParsers } from './core/http/body-parsers';
import { nestLogger } from './core/http/nest-logger';
import { serverOptions } from './core/http/server-options';

export async function startApi(
  settings: Settings,
  logger: Logger = createLogger(settings, 'api'),
): Promise<Service & { app: NestFastifyApplication }> {
  const https = readTls(settings);
  const options = serverOptions(settings);
  const adapter = https ? new FastifyAdapter({ ...options, https }) : new FastifyAdapter(options);
  const app = await NestFactory.create<NestFastifyApplication>(AppModule.with(settings, logger), adapter, {
    logger: nestLogger(logger),
    abortOnError: false,
    bodyParser: false,
  });
  addBodyParsers(adapter.getInstance<FastifyInstance>());
  await app.listen(settings.port, settings.listen);
  return {
    app,
    async stop() {
      // Node closes the connections that are idle now, but not those that finish their request later.
      const sweep = setInterval(() => app.getHttpServer().closeIdleConnections(), 50);
      // Nest would end the providers first, under the requests that are still running.
      await adapter.close();
      clearInterval(sweep);
      await app.close();
    },
  };
}
