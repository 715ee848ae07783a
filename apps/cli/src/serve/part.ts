import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { createLogger, type Service } from '@forkless/service';
import { existingSecret, installPath, type Settings, StartupError, variables } from '@forkless/settings';

const RESTART_DELAY_MS = 1000;

const entries = {
  api: 'dist/apps/api/main.js',
  worker: 'dist/apps/worker/main.js',
  dashboard: 'dist/apps/cli/main-dashboard.js',
};
export type PartName = keyof typeof entries;

/** Runs one part in a process of its own, and starts it again whenever it dies. */
export async function startPart(name: PartName, settings: Settings): Promise<Service> {
  const env = {
    // The dashboard calls the API, whose certificate may be self-signed.
    NODE_EXTRA_CA_CERTS: settings.tls?.certFile,
    // On Node 20 the S3 client would put a paragraph of prose among the JSON logs.
    AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: 'true',
    // Left to itself, glibc keeps the memory of freed archives, in an arena for each thread.
    MALLOC_ARENA_MAX: '2',
    MALLOC_MMAP_THRESHOLD_: String(2 ** 20),
    ...process.env,
    // A newer Node would then send the dashboard's calls to the API through the proxy too.
    NODE_USE_ENV_PROXY: undefined,
    // Or a part that starts again after the file is lost would make itself a new secret.
    FORKLESS_SECRET: variables.shape.FORKLESS_SECRET.safeParse(existingSecret(settings)).data,
  };
  let stopping = false;
  let child: ChildProcess;
  const launch = (): void => {
    // Its own process group: Ctrl-C reaches us alone, and we stop the parts in order.
    child = fork(installPath(entries[name]), { detached: true, env, execArgv: [] });
  };
  const restartOnExit = (): void => {
    child.once('exit', (code, signal) => {
      if (stopping) return;
      createLogger(settings, name).error({ code, signal }, `The ${name} ended; starting it again`);
      setTimeout(() => {
        if (stopping) return;
        launch();
        restartOnExit();
      }, RESTART_DELAY_MS);
    });
  };

  await new Promise((resolve, reject) => {
    launch();
    child
      .once('message', resolve)
      .once('exit', () => reject(new StartupError(`The ${name} could not start.`)));
  });
  restartOnExit();

  return {
    async stop() {
      stopping = true;
      if (child.kill('SIGTERM')) await once(child, 'exit');
    },
  };
}
