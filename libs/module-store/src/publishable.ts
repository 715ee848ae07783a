import { exactVersion, type ModuleAddress, Refusal, shown } from '@forkless/model';
import { checkNewNamespace } from './upstream-input';

// Without `+build`: clients ignore it, so a second build of a version would change what that version gives.
const VERSION = /^v?\d+\.\d+\.\d+(-[0-9a-z.-]{1,64})?$/i;

/** Refuses what no source could ask for. Gives the version without a leading `v`. */
export function checkPublishable({ namespace }: ModuleAddress, typedVersion: string): string {
  checkNewNamespace(namespace.toLowerCase());
  const version = VERSION.test(typedVersion.trim()) && exactVersion(typedVersion);
  if (version) return version;
  throw new Refusal(
    'invalid_request',
    `${shown(typedVersion)} cannot be published as a version. Write three numbers without leading zeros, such as 1.2.3 or 1.2.3-rc.1, and no + part.`,
  );
}
