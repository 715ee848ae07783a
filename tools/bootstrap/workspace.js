// Plain JavaScript, since it runs on a fresh clone before anything is installed.
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('../..', import.meta.url));

/**
 * Runs a command at the workspace's root, and ends this process if it fails.
 * @param {string} program
 * @param {string[]} args
 */
export function run(program, ...args) {
  const { status } = spawnSync(program, args, { cwd: root, stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

/** @param {string} path */
const changedAt = (path) => statSync(root + path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

export function installAndBuild() {
  if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
    console.log('Installing dependencies.');
    run('npm', 'ci', '--include=dev', '--ignore-scripts', '--loglevel=error');
  }
  run('npm', 'run', '--silent', 'build');
}
