import type { CallEdit } from '@forkless/engine/reader';
import { someOf } from '@forkless/model';
import type { Why } from '../../sources/source-files';
import { sourceParts } from '../../sources/source-parts';
import { strandedState } from '../../sources/terragrunt-cache';
import type { Destination } from '../destination';
import { withRuleset } from '../new-source';
import type { Answer } from './answers';
import type { GitCall, Release } from './git-calls';
import { isInstalledCode, pathModuleUsers } from './installed-code';
import { ANY_PROVIDER } from './main-provider';
import { whyNoRelease } from './no-release';

export interface Taken extends CallEdit {
  readonly warnings: readonly string[];
}

/** What a git or archive source becomes, or why it stays. `all` are the configuration's calls of this kind. */
export function takeGitCall(
  call: GitCall,
  answer: Answer,
  destination: Destination,
  all: readonly GitCall[],
): Taken | Why {
  const { module, release } = answer;
  if (!module || !release) return whyNoRelease(call, answer);
  if (module.split('/')[0]?.includes('--')) {
    return {
      reason: `in ${module}, Forkless would read what follows the two hyphens as a ruleset`,
      cure: 'Give another namespace an upstream that leads to this repository.',
    };
  }
  const isSame = isInstalledCode(call, release, all);
  const danger = dangerOf(call, module, release, isSame, answer.fromServer);
  if (danger) return danger;

  const edit = editOf(call, module, release, destination);
  if (typeof edit === 'string') return { reason: edit };
  if (edit.version && call.alsoSetIn) {
    return {
      reason: `${call.alsoSetIn} gives it a source too, and a version argument would apply to both`,
      cure: 'Keep only one of the two sources.',
    };
  }
  return { ...edit, warnings: warningsOf(call, answer, release, isSame) };
}

const pathMoves = (call: GitCall, { folder }: Release): boolean => folder !== '.' && !call.inTerragrunt;

/** How the change could cost a resource or a state. */
function dangerOf(
  call: GitCall,
  module: string,
  release: Release,
  isSame: boolean | undefined,
  fromServer: boolean,
): Why | undefined {
  // First, since the other cures change the source by hand, which would strand it too.
  const state = call.inTerragrunt && strandedState(call.dir);
  if (state) {
    return {
      reason: `its state is ${state}, which Terragrunt leaves behind when the source changes`,
      cure: 'Move the state to a backend or a path outside the cache.',
    };
  }
  const name = `${module} ${release.version}`;
  const subdir = release.subdir === '.' ? '' : `//${release.subdir}`;
  const byHand = `call ${module}${subdir} on your Forkless host with version ${release.version} yourself, and read the plan.`;
  const elsewhere = `the upstream of ${module.split('/')[0]} is not this repository`;
  const mapIt = 'Give a namespace an upstream that leads to this repository.';
  if (isSame === false) {
    return release.doubt === 'other_upstream'
      ? { reason: `${elsewhere}, and its ${name} is not the installed code`, cure: mapIt }
      : {
          reason: `Forkless's ${name} is not the installed code: the tag has moved, or another tag or repository has that version`,
          cure: `Set the source to a release that holds the code you want, and run \`init\`. To take Forkless's code, ${byHand}`,
        };
  }
  if (!isSame && release.doubt) {
    const lacking = [call.installs.length === 0 && 'run `init`', !fromServer && 'log in'].filter(Boolean);
    const compare =
      lacking.length > 0 ? `${lacking.join(' and ')}, so that the code can be compared.` : byHand;
    return release.doubt === 'other_upstream'
      ? {
          reason: `${elsewhere}, so its ${name} may be other code`,
          cure: `${mapIt} If it is a copy, ${compare}`,
        }
      : {
          reason: `its short tag may follow the newest release, and so not be ${release.version}`,
          cure: `Name the release's full tag, or ${compare}`,
        };
  }
  const users = pathMoves(call, release) ? pathModuleUsers(call) : [];
  if (users.length > 0) {
    return {
      reason: `its path.module would lose ${release.folder}, which changes ${someOf(users)}`,
      cure: `If that may be updated or replaced, ${byHand}`,
    };
  }
  return undefined;
}

function editOf(
  { inTerragrunt }: GitCall,
  module: string,
  { version, subdir }: Release,
  { host, ruleset, urlBase }: Destination,
): CallEdit | string {
  const path = subdir === '.' ? module : `${module}//${subdir}`;
  const base = inTerragrunt ? `tfr://${host}` : urlBase;
  const parts = sourceParts(
    base ? `${base}/${path}?version=${encodeURIComponent(version)}` : `${host}/${path}`,
  );
  if (!parts) return `${host} cannot be the host of a registry source`;
  const edit = withRuleset(parts, ruleset);
  return typeof edit === 'string' || base ? edit : { ...edit, version };
}

function warningsOf(
  call: GitCall,
  { module, fromServer }: Answer,
  release: Release,
  isSame: boolean | undefined,
): string[] {
  const name = `${module} ${release.version}`;
  const unchecked = fromServer
    ? `could not be compared with an installed copy. If its tag has moved, ${name} is other code: read the next plan with care.`
    : `was taken for ${name} by its name alone. A private repository is not served, and a moved tag or your own upstream for the namespace gives other code. Log in or add --registry URL to have that checked.`;
  return [
    !isSame && unchecked,
    pathMoves(call, release) &&
      call.installs.length === 0 &&
      `gets another path.module, without ${release.folder}. A resource that depends on that value is replaced once.`,
    release.nested_path_module &&
      'calls a module that uses path.module, which changes if Forkless vendors it. A resource that depends on that value is replaced once.',
    module?.endsWith(`/${ANY_PROVIDER}`) &&
      `is now ${module}, since nothing tells its provider. If your Baseline selects modules by provider, give --provider NAME.`,
  ].filter((text) => typeof text === 'string');
}
