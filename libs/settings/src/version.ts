import { readFileSync } from 'node:fs';
import { installPath } from './install-path';

export const FORKLESS_VERSION = (
  JSON.parse(readFileSync(installPath('package.json'), 'utf8')) as { version: string }
).version;
