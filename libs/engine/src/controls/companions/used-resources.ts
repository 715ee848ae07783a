import { NULL, type Code } from '../code/code';
import { allOf, not, type Formula } from '../compile/formula';
import {
  forEveryInstance,
  hasInstances,
  instanceKey,
  instanceWrappers,
  keyedWrappers,
} from '../compile/instances';
import type { ArgumentScope } from '../compile/scope';
import { testFormula } from '../compile/tests';
import type { ModuleView, ResourceBlock } from '../module-view';
import type { Attachment } from './attachments';
import { refersTo } from './namings';
import { forSome } from './some-instance';

/** Whether the block's instance with this key meets `settings`, which are written as in the block itself. */
export function ofInstance(block: ArgumentScope, key: Code | undefined, settings: Formula): Formula {
  const [own, instances] = [instanceKey(block), instanceWrappers(block, true)];
  if (!own) return forSome(instances, settings);
  if (!key) return allOf([hasInstances(block), forEveryInstance(block, settings)]);
  return typeof settings === 'boolean' ? settings : forSome(keyedWrappers(instances, own, key), settings);
}

/** The code shows a resource as it is now, and not as it was in a version that a number pins. */
export function namesCurrentVersion(
  { scope, lift }: Attachment,
  source: ResourceBlock,
  module: ModuleView,
): Formula {
  if (refersTo([lift(scope.argument('version') ?? NULL)], source, module)) return true;
  const version = scope.argument('version');
  return !version || not(testFormula({ path: 'version', matches: '^[0-9]+$' }, scope, 'version', module));
}
