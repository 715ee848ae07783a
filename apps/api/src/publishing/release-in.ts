import { exactVersion, moduleId } from '@forkless/model';
import { invalid, type Principal } from '../core';
import { addressIn, type VersionPath } from '../modules/module-path';

/** One module version of the caller's organization, as records name it. */
export function releaseIn({ organization }: Principal<'organization'>, path: VersionPath) {
  const module = moduleId(addressIn(path));
  const version = exactVersion(path.version);
  if (!version) throw invalid('version', 'must be one exact version, such as 1.2.3');
  return { organizationId: organization.id, module, version };
}
