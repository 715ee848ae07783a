import type { OwnRule } from '@forkless/contracts';
import type { ModuleChoice } from '../preview/module-picker';

/** The release that a rule was written for. */
export function basedOn({ based_on: release }: OwnRule['definition']): ModuleChoice | undefined {
  const [module, version] = release?.split('@') ?? [];
  return module && version ? { module, version } : undefined;
}
