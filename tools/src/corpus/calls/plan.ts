import type { Workspace } from '@forkless/testing';

interface Diagnostic {
  readonly severity: string;
  readonly summary: string;
  readonly detail: string;
  readonly range?: { readonly filename: string };
}

interface ResourceChange {
  readonly address: string;
  readonly change: unknown;
}

/** Plans, and saves the plan if there is no error. */
export async function planErrors(root: Workspace): Promise<{ file: string; message: string }[]> {
  const { stdout } = await root.run('plan', '-json', '-out=plan');
  return stdout
    .trim()
    .split('\n')
    .flatMap((line) => (JSON.parse(line) as { diagnostic?: Diagnostic }).diagnostic ?? [])
    .filter(({ severity }) => severity === 'error')
    .map(({ range, summary, detail }) => ({ file: range?.filename ?? '', message: detail || summary }));
}

/** Reads the saved plan. The result gives one module's changes, with addresses from that module down. */
export async function plannedChanges(root: Workspace): Promise<(module: string) => ResourceChange[]> {
  const { stdout } = await root.ok('show', '-json', 'plan');
  const changes = (JSON.parse(stdout) as { resource_changes: ResourceChange[] }).resource_changes;
  return (module) => {
    const prefix = `module.${module}.`;
    return changes
      .filter(({ address }) => address.startsWith(prefix))
      .map(({ address, change }) => ({ address: address.slice(prefix.length), change }));
  };
}
