import { dirname, join } from 'node:path';
import { readConfiguration } from '../adopt/configuration';
import { askServer } from '../adopt/git/answers';
import { gitCalls } from '../adopt/git/git-calls';
import { type Adoption, planConfiguration } from '../adopt/plan-adoption';
import { pathWithin } from '../files/real-path';
import { pathFrom } from '../files/walk';
import { sourceParts } from '../sources/source-parts';
import { NO_MANIFEST } from './inspect-foreign';
import type { InspectedCall } from './inspected-call';
import type { Trust } from './trust';

/** Nothing is written, and no advice names it. */
const ANY_HOST = 'registry.forkless.invalid';

/** Rewords the advice for the user's own calls by what `adopt` itself would do with them. */
export async function adviseAdoption(
  dir: string,
  inspected: readonly InspectedCall[],
  trust: Trust,
): Promise<void> {
  const byFolder = new Map<string, InspectedCall[]>();
  for (const each of inspected) {
    const { caller, place, source } = each.call;
    if (caller || !place || sourceParts(source)?.host || !each.findings.some(isForeign)) continue;
    // `adopt` searches neither above its folder nor in dot-folders.
    const isFound = /^(?!(.*\/)?(\.|node_modules\/))./.test(pathWithin(dir, place.file) ?? '');
    const folder = isFound ? dir : dirname(place.file);
    byFolder.set(folder, [...(byFolder.get(folder) ?? []), each]);
  }

  for (const [folder, calls] of byFolder) {
    // If `adopt` would fail here, the advice that does without it stays.
    const adoption = await tryAdoption(folder, calls, trust).catch(() => undefined);
    for (const each of calls) {
      const advice = adoption && adviceOn(each, folder, adoption, trust);
      const at = each.findings.findIndex(isForeign);
      if (advice) each.findings[at] = { code: 'not_from_forkless', message: `${NO_MANIFEST} ${advice}` };
    }
  }
}

const isForeign = ({ code }: { code: string }): boolean => code === 'not_from_forkless';

const isWrittenAt = (
  { call: { key, place } }: InspectedCall,
  folder: string,
  file: string,
  name: string,
): boolean =>
  key.split('.').at(-1) === name &&
  pathWithin(join(folder, dirname(file)), dirname(place?.file ?? '')) === '.';

async function tryAdoption(folder: string, calls: readonly InspectedCall[], { server, org }: Trust) {
  const configuration = readConfiguration(folder);
  const wanted = gitCalls(configuration).filter(({ file, name }) =>
    calls.some((call) => isWrittenAt(call, folder, file, name)),
  );
  const answers = server && (await askServer(() => Promise.resolve({ api: server.api, org }), wanted));
  return planConfiguration(configuration, { host: ANY_HOST }, undefined, answers);
}

function adviceOn(
  call: InspectedCall,
  folder: string,
  adoption: Adoption,
  { server }: Trust,
): string | undefined {
  const isThis = ({ file, name }: { file: string; name: string }) => isWrittenAt(call, folder, file, name);
  const left = [...adoption.left, ...adoption.local].find(isThis);
  if (left?.cure) {
    const reason = left.reason.replace(/^(its?|the|in) /, (word) =>
      word.replace(/^./, (first) => first.toUpperCase()),
    );
    return `${reason}. ${left.cure} Or review it, and name its source in --allow.`;
  }
  if (left || !adoption.changed.some(isThis)) return undefined;
  const path = pathFrom('.', folder);
  const word = /^[\w./][\w./-]*$/.test(path) ? path : `'./${path.replaceAll("'", "'\\''")}'`;
  const command = `forkless adopt ${word} --host HOST${server ? ` --registry ${server.url}` : ''}`;
  return `Point its source at a Forkless host with \`${command}\`, and run \`terraform init\`.`;
}
