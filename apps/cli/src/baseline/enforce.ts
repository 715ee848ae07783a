import { existsSync } from 'node:fs';
import {
  type ApiClient,
  type BaselineState,
  enforceBaseline,
  getBaseline,
  getWorkspaceImpact,
} from '@forkless/contracts';
import { type ServerOptions, signedIn } from '../api/connection';
import { CliError, messageOf } from '../errors';
import type { Result } from '../program/result';
import { confirm, isInteractive } from '../terminal/confirm';
import { plainText } from '../terminal/style';
import { hint, lines } from '../terminal/text';
import { readBaselineFile } from './baseline-file';
import { fingerprint } from './baseline-text';
import { DEFAULT_FILE } from './default-file';
import { describeChanges, describeFixEffects } from './describe';
import { impactSummary } from './impact-text';

export interface EnforceOptions extends ServerOptions {
  readonly note?: string;
  readonly yes?: boolean;
}

export async function enforce(given: string | undefined, options: EnforceOptions): Promise<Result> {
  const file = given ?? (existsSync(DEFAULT_FILE) ? DEFAULT_FILE : undefined);
  const reviewed = file && readBaselineFile(file).config;
  const { api, org } = await signedIn(options);
  const state = await api(getBaseline, { params: { org } });
  if (reviewed && fingerprint(reviewed) !== fingerprint(state.draft)) {
    throw new CliError(
      `The draft is not what ${file} says, so nothing was Enforced. Compare them with \`forkless baseline diff\`, then push or pull.`,
    );
  }
  return enforceDraft(api, org, state, options);
}

/** Shows what the draft changes, asks on a terminal, and Enforces it unless it changed since `state` was read. */
export async function enforceDraft(
  api: ApiClient,
  org: string,
  state: BaselineState,
  options: EnforceOptions,
): Promise<Result> {
  if (state.enforced && state.changes.length === 0) {
    return { json: state, text: `Baseline #${state.enforced.number} already says what the draft does.` };
  }

  // An older server cannot tell, and that is no reason to keep anyone from Enforcing.
  const impact = await api(getWorkspaceImpact, { params: { org }, query: { limit: 1 } }).then(
    (report) =>
      `${impactSummary(report)}${report.workspaces.total > 0 ? ' `forkless baseline impact` has the details.' : ''}`,
    (error: unknown) => `Which workspaces this blocks is not known: ${plainText(messageOf(error))}`,
  );
  const changes = [...describeChanges(state.changes), ...describeFixEffects(state.fix_effects), impact];
  const ask = isInteractive() && !options.yes;
  if (ask) {
    hint(lines(...changes));
    if (!(await confirm(`Enforce this on every download of ${org}?`)))
      throw new CliError('Nothing was Enforced.');
  }
  const after = await api(enforceBaseline, {
    params: { org },
    body: { note: options.note },
    ifMatch: state.etag,
  });
  return {
    json: { ...after, fix_effects: state.fix_effects },
    text: lines(
      ...(ask ? [] : changes),
      `${org} now Enforces Baseline #${after.enforced?.number}. Existing checkouts get it with \`terraform get -update\`.`,
    ),
  };
}
