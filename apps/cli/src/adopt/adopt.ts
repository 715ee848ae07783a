import { someOf } from '@forkless/model';
import type { ServerOptions } from '../api/connection';
import { UsageError } from '../errors';
import { requireFolder } from '../files/text-file';
import { writeTogether } from '../files/write-together';
import type { Result } from '../program/result';
import { knownHosts } from '../sources/forkless-hosts';
import { isAgreed, type ProposalOptions, showDiffs, showLeft } from '../sources/proposal';
import { plainText } from '../terminal/style';
import { count, hint } from '../terminal/text';
import { readConfiguration } from './configuration';
import { type Destination, destinationOf, type DestinationOptions, takesForeign } from './destination';
import { askServer } from './git/answers';
import { gitCalls } from './git/git-calls';
import { lossLines } from './losses';
import { type Adoption, planAdoption, planConfiguration } from './plan-adoption';
import { serverAt, serverUrlOf, urlBaseOf } from './server';

export interface AdoptOptions extends DestinationOptions, ProposalOptions, ServerOptions {
  readonly provider?: string;
  readonly urlForm?: boolean;
}

export async function adopt(dir: string, options: AdoptOptions): Promise<Result> {
  const destination = destinationOf(options);
  const { host } = destination;
  requireFolder(dir);
  const adoption = await plan(dir, destination, options);
  const { files, changed, left, local } = adoption;
  const diffs = showDiffs(files, options);
  showOutcomes(adoption, host === null);

  const what = `${count(changed.length, 'source')} in ${count(files.length, 'file')}`;
  const written = files.length > 0 && (await isAgreed(options, `Rewrite ${what}?`));
  if (written) {
    writeTogether(dir, files);
    hint(`Rewrote ${what}. Run \`terraform init\` to install them from ${host ?? 'the public registry'}.`);
  } else if (files.length > 0) {
    hint(`Nothing was written. Add --write to rewrite ${what}.`);
  } else {
    const wantsPublic = takesForeign(destination) && left.length === 0;
    hint(wantsPublic ? 'No public module source was found.' : 'No source was found to rewrite.');
  }
  return { json: { host, written, changed, left, local, files: diffs }, text: '' };
}

/** Only git sources make it ask the server. */
async function plan(dir: string, destination: Destination, options: AdoptOptions): Promise<Adoption> {
  const hosts = knownHosts();
  const { host } = destination;
  if (host === null || !takesForeign(destination)) return planAdoption(dir, destination, hosts);
  const provider = options.provider?.trim().toLowerCase();
  if (provider !== undefined && !/^[0-9a-z]{1,64}$/.test(provider))
    throw new UsageError(`"${provider}" is not a provider's name. Give one such as aws.`);

  const url = serverUrlOf(host, options.registry, hosts);
  const urlBase = options.urlForm ? urlBaseOf(host, url) : undefined;
  const configuration = readConfiguration(dir);
  const answers = url ? await askServer(serverAt(url), gitCalls(configuration), provider) : undefined;
  return planConfiguration(configuration, { ...destination, urlBase }, hosts, answers);
}

function showOutcomes({ changed, left, local }: Adoption, isUndo: boolean): void {
  showLeft(left);
  if (local.length > 0) {
    const names = someOf(local.map(({ name }) => name));
    hint(
      plainText(`Left ${count(local.length, 'call')} alone, since a local path is your own code: ${names}.`),
    );
  }
  for (const { file, line, name, loses, warnings } of changed) {
    for (const text of [...(loses ? [lossLines(loses).join('\n')] : []), ...warnings])
      hint(plainText(`${file}:${line}: ${name} ${text}`));
  }
  if (!changed.some(({ loses }) => loses)) return;
  hint(
    isUndo
      ? 'Read the next plan with care. If a module came from a private upstream, its address in the public registry is not yours.\n' +
          '`forkless eject` leaves Forkless and keeps the code as it is.'
      : 'A rule or control stays if the Baseline or the new source has it too. Read the next plan with care.',
  );
}
