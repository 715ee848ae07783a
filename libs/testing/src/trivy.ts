import { CLOSED_URL } from './database';
import { tempDir } from './files';
import { trivyPath } from './tools';

/**
 * `trivy config` on one plan's JSON, offline, for `run` or a timer. It prints its report as JSON.
 * With an empty cache it uses the checks that are built into it, and its plan reader downloads no module.
 */
export function trivyCommand(planFile: string, ...flags: string[]) {
  const home = tempDir();
  return {
    program: trivyPath(),
    args: [
      'config',
      '--misconfig-scanners=terraformplan-json',
      '--skip-check-update',
      '--skip-version-check',
      '--disable-telemetry',
      `--cache-dir=${home}`,
      '--format=json',
      ...flags,
      planFile,
    ],
    options: { cwd: home, env: { HOME: home, HTTP_PROXY: CLOSED_URL, HTTPS_PROXY: CLOSED_URL } },
  };
}
