import { cureOn } from '../../controls/advice/advise';
import { CallPath } from '../../controls/advice/call-path';
import { inputNames } from '../../controls/advice/input-names';
import type { ControlDefinition } from '../../controls/control-definition';
import type { ControlSettings } from '../../controls/control-settings';
import { planChecks } from '../../controls/plan-checks';
import type { PlannedResource } from '../plan';
import type { Stop } from './installed-code';

export interface FoundCure {
  readonly inputs: readonly string[];
  /** None of the inputs is enough alone. */
  readonly together: boolean;
  /** Whose inputs they are, as an index into the chain. */
  readonly level: number;
  /** The code meets the control whatever its inputs, so the cause lies elsewhere. */
  readonly codeComplies: boolean;
}

/**
 * The inputs of the module that the root calls. If the user's own module passes none on, those of the module that it
 * calls in turn. For a resource of the root, the root's variables.
 */
export function findCure(...question: Parameters<typeof search>): FoundCure | undefined {
  try {
    return search(...question);
  } catch {
    // Code from which no check can be compiled still has its verdict.
    return undefined;
  }
}

function search(
  chain: readonly Stop[],
  { type, name }: PlannedResource,
  control: ControlDefinition,
  settings: ControlSettings,
): FoundCure | undefined {
  const module = chain.at(-1)?.view;
  const block = module?.resources(type).find(({ target }) => target.name === name);
  if (!module || !block) return undefined;
  const checks = control.checks
    .filter((check) => check.resource.includes(type))
    // A blocking check would add to the module's dependencies, and so change the advice for the next control.
    .flatMap((check) => planChecks(check, block, module, { ...settings, mode: 'warn' }));
  const open = checks.filter(({ condition }) => condition !== true);
  const own = open.filter(({ resource }) => resource === block);

  for (let level = Math.min(1, chain.length - 1); level < chain.length; level++) {
    if (chain[level - 1]?.isOwn === false) break;
    const path = pathFrom(chain.slice(level));
    const cures = (own.length > 0 ? own : open).flatMap((check) =>
      path ? cureOn(path, check, block.address) : [],
    );
    const inputs = inputNames(cures.flatMap((cure) => cure.inputs));
    if (inputs.length > 0)
      return { inputs, together: cures.every(({ together }) => together), level, codeComplies: false };
  }
  return { inputs: [], together: false, level: 0, codeComplies: open.length === 0 };
}

const pathFrom = (stops: readonly Stop[]): CallPath | undefined =>
  stops.reduce<CallPath | undefined>(
    (path, { view, call }) =>
      new CallPath(view, path && { caller: { module: path.module, address: call }, path }),
    undefined,
  );
