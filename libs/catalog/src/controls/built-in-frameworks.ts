import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { installPath } from '@forkless/settings';
import { z } from 'zod';
import { builtInControls } from './built-in-controls';
import { missingTwins } from './twins';

/** Control id to the framework's clause ids. */
type Clauses = Readonly<Record<string, readonly string[]>>;

export interface Framework {
  readonly label: string;
  readonly id: string;
  readonly name: string;
  /** Who made the mapping. */
  readonly source: string;
  /** What the framework's host turns on. */
  readonly controls: Clauses;
  /** Those of `controls` that joined after the host's release. They warn until a Baseline says otherwise. */
  readonly joined: readonly string[];
  /** Those of `controls` that are our own mapping, model-labelled: each with the source's controls whose twin it is. */
  readonly twins: Readonly<Record<string, readonly string[]>>;
  /** Mapped and implemented, but on only where a Baseline adds them. */
  readonly optInControls: Clauses;
  /** Mapped by the source, and checked in no served module. */
  readonly unenforceable: Clauses;
  /** Where the source has check ids of its own: control id to the checks that it was matched with. */
  readonly matchedChecks: Readonly<Record<string, readonly string[]>>;
}

const frameworkFileSchema = z.strictObject({
  label: z.string(),
  id: z.string(),
  name: z.string(),
  source: z.string(),
  /** Clause ids are joined by `; `, which keeps a control on one line. */
  mapping: z.record(z.string(), z.string()),
  matched_checks: z.record(z.string(), z.string()).default({}),
});

/** Sources mapped these before Forkless could check them, so a host that was released without them only warns. */
const WRITTEN_AFTER_RELEASE = new Set([
  'docdb_cluster_deletion_protection_enabled',
  'docdb_cluster_encryption_at_rest_enabled',
  'es_domain_audit_logging_enabled',
  'es_domain_encrypted_using_tls_1_2',
  'neptune_db_cluster_deletion_protection_enabled',
  'neptune_db_cluster_encryption_at_rest_enabled',
]);

let frameworks: ReadonlyMap<string, Framework> | undefined;

export function frameworkFiles(): string[] {
  const dir = installPath('libs/catalog/data', 'frameworks');
  return readdirSync(dir)
    .filter((name) => name.endsWith('.json'))
    .sort()
    .map((name) => join(dir, name));
}

export function builtInFrameworks(): ReadonlyMap<string, Framework> {
  frameworks ??= new Map(
    frameworkFiles()
      .map(readFramework)
      .map((framework) => [framework.label, framework]),
  );
  return frameworks;
}

function readFramework(path: string): Framework {
  const { mapping, matched_checks, ...identity } = frameworkFileSchema.parse(
    JSON.parse(readFileSync(path, 'utf8')),
  );
  const controls = builtInControls();
  const mapped = (optIn: boolean | undefined): Clauses =>
    Object.fromEntries(
      Object.entries(mapping)
        .filter(([id]) => controls.get(id)?.opt_in === optIn)
        .map(([id, clauses]) => [id, clauses.split('; ')]),
    );
  const credited = mapped(false);
  const twins = missingTwins(Object.keys(credited));
  const inherited = Object.entries(twins).map(
    ([id, originals]) =>
      [id, [...new Set(originals.flatMap((original) => credited[original] ?? []))]] as const,
  );
  return {
    ...identity,
    controls: { ...credited, ...Object.fromEntries(inherited) },
    joined: [
      ...Object.keys(credited).filter((id) => WRITTEN_AFTER_RELEASE.has(id)),
      ...Object.keys(twins),
    ].sort(),
    twins,
    optInControls: mapped(true),
    unenforceable: mapped(undefined),
    matchedChecks: Object.fromEntries(
      Object.entries(matched_checks).map(([id, checks]) => [id, checks.split('; ')]),
    ),
  };
}
