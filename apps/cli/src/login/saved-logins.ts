import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import envPaths from 'env-paths';
import { z } from 'zod';
import { CliError } from '../errors';
import { readJson, writeText } from '../files/text-file';
import { toJson } from '../program/result';

const savedLogin = z.object({
  url: z.string(),
  organization: z.string(),
  domain: z.string(),
  token: z.string(),
  /** The token was made for this login, so `logout` revokes it. One given with `--token` is not ours to end. */
  own_token: z.boolean(),
  mirror: z.boolean(),
  files: z.array(z.string()),
  /** The files and folders that exist only for the sake of logins. Older versions did not record them. */
  made: z.array(z.string()).optional(),
});
export type SavedLogin = z.infer<typeof savedLogin>;

export const madeBy = ({ made, files }: SavedLogin): string[] => made ?? files;

const loginsFile = (): string => join(envPaths('forkless', { suffix: '' }).config, 'logins.json');

/** The latest comes first. */
export function savedLogins(): SavedLogin[] {
  const file = loginsFile();
  if (!existsSync(file)) return [];
  const parsed = z.array(savedLogin).safeParse(readJson(file));
  if (!parsed.success) throw new CliError(`${file} is damaged. Delete it and run \`forkless login\` again.`);
  return parsed.data;
}

export function saveLogins(logins: readonly SavedLogin[]): void {
  if (logins.length === 0) rmSync(loginsFile(), { force: true });
  else writeText(loginsFile(), toJson(logins), 0o600);
}
