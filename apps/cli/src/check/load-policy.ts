import { builtInControls } from '@forkless/catalog';
import { UsageError } from '../errors';
import type { CheckPolicy, CheckPolicyOptions } from './policy';

export async function loadPolicy(options: CheckPolicyOptions): Promise<CheckPolicy> {
  const { baseline, framework = [], control = [], controlFile = [] } = options;
  if (baseline && controlFile.length > 0) {
    throw new UsageError(
      '--control-file works with no server. With --baseline, save it as an own control and name it with --control.',
    );
  }
  if (baseline || framework.length + control.length + controlFile.length === 0)
    return (await import('./server-policy')).serverPolicy(options);

  const { frameworks, controls } = (await import('../patch/chosen-policy')).chosenPolicy(options);
  return {
    baseline: null,
    snapshot: null,
    frameworks: frameworks.map(({ label }) => label),
    controls: controls.flatMap((chosen) => {
      const { definition = builtInControls().get(chosen.id) } = chosen;
      return definition ? { ...chosen, definition } : [];
    }),
    missing: [],
    waivers: [],
  };
}
