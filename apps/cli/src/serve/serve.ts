import { createLogger, runService, type Service } from '@forkless/service';
import type { Settings } from '@forkless/settings';
import { announce } from './announce';
import { firstRun } from './first-run';
import { requireSecretOfUsedFolder } from './instance-secret';
import { type PartName, startPart } from './part';
import { prepareDatabase, startEmbeddedDatabase } from './database';

/** Returns at once; the process then lives until it is told to stop. */
export function serve(part?: PartName): void {
  runService((settings) => (part ? serveOne(part, settings) : serveAll(settings)));
}

async function serveOne(part: PartName, settings: Settings): Promise<Service> {
  if (part === 'dashboard') requireSecretOfUsedFolder(settings);
  else await prepareDatabase(settings);
  const service = await startPart(part, settings);
  createLogger(settings, part).info(`The ${part} is ready`);
  return service;
}

async function serveAll(settings: Settings): Promise<Service> {
  const database = settings.externalDatabaseUrl ? undefined : await startEmbeddedDatabase(settings);
  const parts: Service[] = [];
  const stop = async (): Promise<void> => {
    // The worker goes last, since requests that are draining may wait for its builds.
    for (const part of parts.toReversed()) await part.stop();
    await database?.stop();
  };

  try {
    await prepareDatabase(settings);
    // The API comes up after the others, so that its /readyz speaks for all of them.
    const names: PartName[] = settings.dashboard ? ['worker', 'dashboard'] : ['worker'];
    const started = await Promise.allSettled(names.map((name) => startPart(name, settings)));
    parts.push(...started.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : [])));
    for (const result of started) if (result.status === 'rejected') throw result.reason;
    parts.push(await startPart('api', settings));
    await firstRun(settings, (first) => announce(settings, first));
    return { stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
