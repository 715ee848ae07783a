import { posix } from 'node:path';

/** Whether Terraform or OpenTofu loads the file as part of the module in its folder. */
export const isConfigFile = (path: string): boolean =>
  /^[^.].*\.(tf|tofu)(\.json)?$/s.test(posix.basename(path));

export const isOverrideFile = (path: string): boolean =>
  isConfigFile(path) && /(^|[/_])override\.(tf|tofu)(\.json)?$/.test(path);
