import { EditError } from '../../errors';
import { constraintsOn } from '../../operations/provider-requirements';
import { admitsFrom } from '../../operations/version-constraints';
import type { ModuleView, ResourceBlock } from '../module-view';
import type { Remedy } from '../remedy-definition';

interface Site {
  readonly remedy: Remedy;
  readonly resource: ResourceBlock;
  readonly module: ModuleView;
}

const providerOf = ({ target }: ResourceBlock): string => target.type.split('_')[0] ?? '';

function isAllowed({ remedy: { min_provider: least }, resource, module }: Site): boolean {
  if (!least) return true;
  const constraints = constraintsOn(module.module, providerOf(resource));
  return constraints.every((constraint) => admitsFrom(constraint, least));
}

/** The remedy with only the edits that suit the provider versions which the module allows. */
export function fittedRemedy(site: Site): Remedy {
  const { remedy } = site;
  const older = remedy.edits.filter((edit) => edit.older_provider);
  if (older.length === 0) return remedy;
  if (!isAllowed(site)) return { ...remedy, min_provider: undefined, edits: older };
  return { ...remedy, edits: remedy.edits.filter((edit) => !edit.older_provider) };
}

export function checkProvider(site: Site): void {
  if (isAllowed(site)) return;
  throw new EditError(
    `it needs version ${site.remedy.min_provider} of the ${providerOf(site.resource)} provider, which the module does not allow`,
  );
}
