import { existsSync } from 'node:fs';
import { getBaseline } from '@forkless/contracts';
import type { BaselineConfig } from '@forkless/model';
import { type ServerOptions, signedIn } from '../api/connection';
import { CliError, messageOf } from '../errors';
import { writeText } from '../files/text-file';
import type { Result } from '../program/result';
import { count } from '../terminal/text';
import { readBaselineFile } from './baseline-file';
import { baseOf, canonicalText, fingerprint, updatedText, withBase } from './baseline-text';

export interface PullOptions extends ServerOptions {
  readonly enforced?: boolean;
  readonly force?: boolean;
}

export async function pull(file: string, options: PullOptions): Promise<Result> {
  const { api, org } = await signedIn(options);
  const { draft, enforced } = await api(getBaseline, { params: { org } });
  const config = options.enforced ? enforced?.config : draft;
  if (!config) throw new CliError(`${org} Enforces no Baseline. Leave out --enforced to pull the draft.`);

  const text = existsSync(file) && !options.force ? merged(file, config) : canonicalText(config);
  writeText(file, withBase(text, draft));
  const what = options.enforced ? `Baseline #${enforced?.number}` : 'the draft';
  return {
    json: { file, organization: org, config },
    text: `Wrote ${what} of ${org} to ${file}: ${count(config.rules.length, 'rule')}.`,
  };
}

function merged(file: string, config: BaselineConfig): string {
  try {
    const local = readBaselineFile(file);
    if (fingerprint(local.config) === fingerprint(config)) return local.text;
    if (fingerprint(local.config) === baseOf(local.text)) return updatedText(local.document, config);
  } catch (error) {
    throw new CliError(`${messageOf(error)}\nAdd --force to replace the file.`);
  }
  throw new CliError(
    `${file} has changes that were not pushed. See them with \`forkless baseline diff\`, or add --force to replace the file.`,
  );
}
