import { spawnSync } from 'node:child_process';
import { dashboardEnvironment, loadSettings } from '@forkless/settings';

const settings = loadSettings();
// Loopback whatever FORKLESS_LISTEN says: a development server hands out source code.
const address = ['--hostname', '127.0.0.1', '--port', String(settings.dashboardPort)];
const { status, error } = spawnSync('next', ['dev', 'apps/dashboard', ...address], {
  env: { ...process.env, ...dashboardEnvironment(settings) },
  stdio: 'inherit',
});
if (error) throw error;
process.exitCode = status ?? 1;
