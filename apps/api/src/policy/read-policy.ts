import type { Prisma, Snapshot, Waiver } from '@forkless/db';
import type { Condition, ControlDefinition, RuleDefinition } from '@forkless/engine';
import type { BaselineConfig, RulesetContent, VersionNotice } from '@forkless/model';
import {
  type ApprovedWaiver,
  type FrozenBaseline,
  type FrozenDefinitions,
  type OrganizationPolicy,
  withOwnControls,
} from '@forkless/policy';
import type { Principal } from '../core';
import { teamsOf } from '../teams/known-teams';
import { instanceCatalog } from './instance-catalog';

export type Tenant = Principal<'organization'>['organization'];

/** All of an organization's policy at one revision. */
export interface PolicyView extends OrganizationPolicy {
  readonly slug: string;
  readonly revision: number;
  readonly notices: NonNullable<OrganizationPolicy['notices']>;
  /** The names of its teams. */
  readonly teams: readonly string[];
  /** When the next waiver lapses, which changes policy without a new revision. */
  readonly validUntil: number;
}

/** A waiver that lapsed this lately is still named in the refusal. */
const LAPSED_WAIVER_MS = 30 * 86_400_000;

export const frozenBaseline = ({ id, number, config, frozen }: Snapshot): FrozenBaseline => ({
  id,
  number,
  config: config as BaselineConfig,
  frozen: frozen as unknown as FrozenDefinitions,
});

function approvedWaiver(row: Waiver): ApprovedWaiver {
  const { id, target, modules, teams, condition, reason, expiresAt, automatic } = row;
  const where = (condition ?? undefined) as Condition | undefined;
  return {
    id,
    target,
    modules,
    teams: teams.length > 0 ? teams : undefined,
    where,
    reason,
    expiresAt,
    automatic,
  };
}

/** For a `Json` column, whose type knows no read-only or optional members. */
export const asJson = (value: object): Prisma.InputJsonValue => value as Prisma.InputJsonValue;

async function noticesOf(
  tx: Prisma.TransactionClient,
  organizationId: string,
): Promise<PolicyView['notices']> {
  const select = { module: true, version: true, status: true, reason: true };
  const notices = new Map<string, Map<string, VersionNotice>>();
  for (const notice of await tx.versionNotice.findMany({ where: { organizationId }, select }))
    notices.set(
      notice.module,
      (notices.get(notice.module) ?? new Map<string, VersionNotice>()).set(notice.version, notice),
    );
  return notices;
}

export async function readPolicy(tx: Prisma.TransactionClient, { id, slug }: Tenant): Promise<PolicyView> {
  const now = Date.now();
  const where = { organizationId: id };
  const baseline = await tx.baseline.findUnique({ where, select: { revision: true, enforced: true } });
  const own = await tx.organizationRule.findMany({ where, select: { kind: true, definition: true } });
  const rules = own.flatMap(({ kind, definition }) =>
    kind === 'rule' ? (definition as RuleDefinition) : [],
  );
  const controls = own.flatMap(({ kind, definition }) =>
    kind === 'control' ? (definition as unknown as ControlDefinition) : [],
  );
  const rulesets = await tx.ruleset.findMany({ where, select: { name: true, content: true } });
  const waivers = await tx.waiver.findMany({
    where: { ...where, status: 'approved', expiresAt: { gt: new Date(now - LAPSED_WAIVER_MS) } },
  });
  return {
    slug,
    revision: baseline?.revision ?? 0,
    teams: await teamsOf(tx, id),
    validUntil: waivers
      .map(({ expiresAt }) => expiresAt.getTime())
      .reduce((first, end) => (end > now ? Math.min(first, end) : first), Infinity),
    baseline: baseline?.enforced ? frozenBaseline(baseline.enforced) : null,
    library: withOwnControls(
      { ...(await instanceCatalog(tx)), ownRules: new Map(rules.map((rule) => [rule.id, rule])) },
      controls,
    ),
    rulesets: new Map(rulesets.map(({ name, content }) => [name, content as RulesetContent])),
    waivers: waivers.map(approvedWaiver),
    notices: await noticesOf(tx, id),
  };
}
