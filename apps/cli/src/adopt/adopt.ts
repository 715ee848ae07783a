import { accessSync, constants } from 'node:fs';
import { dirname, join } from 'node:path';
import { encodeSource, readable } from '@forkless/hcl';
import { UsageError } from '../errors';
import { requireFolder, writeText } from '../files/text-file';
import { unifiedDiff } from '../files/unified-diff';
import type { Result } from '../program/result';
import { confirm, isInteractive } from '../terminal/confirm';
import { printDiff } from '../terminal/diff';
import { plainText } from '../terminal/style';
import { count, hint } from '../terminal/text';
import { planAdoption } from './plan-adoption';
import type { Destination } from './public-source';

export interface AdoptOptions {
  readonly host?: string;
  readonly ruleset?: string;
  readonly write?: boolean;
  readonly json?: boolean;
}

export async function adopt(dir: string, options: AdoptOptions): Promise<Result> {
  const destination = await destinationOf(options);
  requireFolder(dir);
  const { files, changed, left } = planAdoption(dir, destination);
  const diffs = files.map(({ path, before, after }) => ({
    path,
    unified: unifiedDiff([`a/${path}`, before], [`b/${path}`, after]),
  }));
  if (!options.json) printDiff(diffs.map(({ unified }) => unified).join(''));
  for (const { file, line, name, reason } of left)
    hint(plainText(`${file}:${line}: left ${name} alone: ${reason}.`));

  const what = `${count(changed.length, 'source')} in ${count(files.length, 'file')}`;
  const agreed = async (): Promise<boolean> =>
    !options.json && isInteractive() && confirm(`Rewrite ${what}?`);
  const written = files.length > 0 && (options.write || (await agreed()));
  if (written) {
    for (const { path } of files) accessSync(dirname(join(dir, path)), constants.W_OK);
    for (const { path, after } of files) writeText(join(dir, path), encodeSource(after));
    hint(`Rewrote ${what}. Run \`terraform init\` to install them from ${destination.host}.`);
  } else {
    hint(
      files.length > 0
        ? `Nothing was written. Add --write to rewrite ${what}.`
        : 'No public module source was found.',
    );
  }
  const shown = diffs.map(({ path, unified }) => ({ path, unified: readable(unified) }));
  return { json: { host: destination.host, written, changed, left, files: shown }, text: '' };
}

async function destinationOf(options: AdoptOptions): Promise<Destination> {
  const ruleset = options.ruleset?.trim().toLowerCase();
  if (ruleset !== undefined && !/^[a-z0-9]+([_-][a-z0-9]+)*$/.test(ruleset)) {
    throw new UsageError(`"${ruleset}" is not a Ruleset's name. Give one such as fixed-size.`);
  }
  let host = options.host?.trim().toLowerCase();
  if (!host?.includes('.')) {
    const [login] = (await import('../login/saved-logins')).savedLogins();
    if (!login)
      throw new UsageError(
        'Give --host a full name such as acme.example.com, or run `forkless login` first.',
      );
    host = `${host ?? login.organization}.${login.domain}`;
  }
  if (!/^[a-z0-9-]+(\.[a-z0-9-]+)+(:\d{1,5})?$/.test(host)) {
    throw new UsageError(
      `"${options.host}" is not a host name. Give one such as acme.example.com, with no scheme or path.`,
    );
  }
  return { host, ruleset };
}
