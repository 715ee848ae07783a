import { builtInControls, builtInFrameworks, builtInRules, type Framework } from '@forkless/catalog';
import type { FrameworkHost, Prisma } from '@forkless/db';
import type { Catalog } from '@forkless/policy';

export interface HostedFramework extends Framework {
  readonly builtIn: boolean;
  readonly enabled: boolean;
}

function operatorsFramework({ label, name, controls, enabled }: FrameworkHost): HostedFramework {
  return {
    label,
    id: label,
    name: name ?? label,
    source: "This instance's operator",
    controls: Object.fromEntries(controls.map((id) => [id, []])),
    joined: [],
    twins: {},
    optInControls: {},
    unenforceable: {},
    matchedChecks: {},
    builtIn: false,
    enabled,
  };
}

/** The built-in frameworks as the operator has switched them, and the operator's own, which win a label. */
export async function hostedFrameworks(db: Prisma.TransactionClient): Promise<Map<string, HostedFramework>> {
  const rows = await db.frameworkHost.findMany();
  const frameworks = new Map<string, HostedFramework>();
  for (const [label, framework] of builtInFrameworks()) {
    const enabled = rows.find((row) => row.label === label)?.enabled ?? true;
    frameworks.set(label, { ...framework, builtIn: true, enabled });
  }
  for (const row of rows) if (row.name !== null) frameworks.set(row.label, operatorsFramework(row));
  return frameworks;
}

export async function instanceCatalog(db: Prisma.TransactionClient): Promise<Catalog> {
  const frameworks = [...(await hostedFrameworks(db)).values()].map(
    ({ label, id, name, enabled, controls, joined }) =>
      [label, { label, id, name, enabled, controls: Object.keys(controls).sort(), joined }] as const,
  );
  return { rules: builtInRules(), controls: builtInControls(), frameworks: new Map(frameworks) };
}

/** Reading the catalog takes about a second, which no request should wait for. */
export function preloadCatalog(): void {
  builtInRules();
  builtInFrameworks();
}
