import { type OwnRule, ruleYaml } from '@forkless/contracts';
import { Database, type OrganizationRule, type Prisma } from '@forkless/db';
import type { RuleDefinition } from '@forkless/engine';
import type { BaselineConfig } from '@forkless/model';
import { checkRuleset } from '@forkless/policy';
import { Injectable } from '@nestjs/common';
import { stringify } from 'yaml';
import { readDraft } from '../baselines/draft';
import { presentRule } from '../catalog/catalog.presenter';
import { audit, invalid, notFound, type Page, type PageQuery, type Principal, ProblemError } from '../core';
import { refuseUnstorableText } from '../core/routing/input';
import { assertUnchanged, etagOf, type IfMatch } from '../policy/if-match';
import { assertRoomFor } from '../policy/limits';
import { pageByName } from '../policy/page-by-name';
import { PolicyStore } from '../policy/policy.store';
import { asJson, type PolicyView } from '../policy/read-policy';
import { readOwnRule, requireRule, type RuleReading } from './read-own-rule';

function present({ definition: json, yaml, author, updatedAt }: OrganizationRule): OwnRule {
  const definition = json as RuleDefinition;
  return {
    ...presentRule(definition),
    definition,
    yaml: yaml ?? stringify(definition),
    etag: etagOf([definition, yaml]),
    author,
    updated_at: updatedAt.toISOString(),
  };
}

async function find(db: Prisma.TransactionClient, organizationId: string, id: string) {
  const row = await db.organizationRule.findFirst({ where: { organizationId, ruleId: id.toLowerCase() } });
  return row ? present(row) : undefined;
}

const draftUses = ({ rules, caller_rules: permitted }: BaselineConfig, id: string): boolean =>
  rules.some(({ rule }) => rule === id) || (Array.isArray(permitted) && permitted.includes(id));

function yamlIn(body: Record<string, unknown>): string | null {
  if (!('yaml' in body)) return null;
  const { data: yaml } = ruleYaml.safeParse(body['yaml']);
  if (yaml !== undefined && Object.keys(body).length === 1) return yaml;
  throw invalid(
    'yaml',
    `must be the body's only field, and text of at most ${ruleYaml.maxLength} characters`,
  );
}

@Injectable()
export class OwnRulesService {
  constructor(
    private readonly db: Database,
    private readonly policies: PolicyStore,
  ) {}

  async list(auth: Principal<'organization'>, query: PageQuery): Promise<Page<OwnRule>> {
    const rows = await this.db.organizationRule.findMany({ where: { organizationId: auth.organization.id } });
    return pageByName(rows.map(present), ({ id }) => id, query);
  }

  async get(auth: Principal<'organization'>, id: string): Promise<OwnRule> {
    const rule = await find(this.db, auth.organization.id, id);
    if (!rule) throw notFound(`own rule "${id}"`);
    return rule;
  }

  async validate(auth: Principal<'organization'>, yaml: string): Promise<RuleReading> {
    return readOwnRule((await this.policies.current(auth.organization)).library, yaml);
  }

  put(
    auth: Principal<'organization'>,
    id: string,
    body: Record<string, unknown>,
    ifMatch: IfMatch,
  ): Promise<OwnRule> {
    const yaml = yamlIn(body);
    const key = { organizationId: auth.organization.id, ruleId: id.toLowerCase() };
    return this.policies.change(auth.organization, async (tx, view) => {
      const before = await find(tx, key.organizationId, key.ruleId);
      assertUnchanged(ifMatch, before?.etag, `the rule '${key.ruleId}'`);
      if (!before) assertRoomFor('own rules', view.library.ownRules.size);
      const reading = readOwnRule(view.library, yaml ?? JSON.stringify(body), key.ruleId);
      const definition = requireRule(reading, yaml === null ? undefined : 'yaml');
      // YAML can spell a NUL as an escape, which the check of the body does not see.
      refuseUnstorableText(definition);
      assertRulesetsStillWork(view, definition);
      const data = { definition: asJson(definition), yaml, author: auth.actor.name };
      const row = await tx.organizationRule.upsert({
        where: { organizationId_ruleId: key },
        create: { ...key, ...data },
        update: data,
      });
      // An admin who reviewed the draft must not Enforce a definition that they have not seen.
      if (draftUses((await readDraft(tx, key.organizationId)).config, key.ruleId)) {
        const where = { organizationId: key.organizationId };
        await tx.baseline.update({ where, data: { edition: { increment: 1 } } });
      }
      await audit(tx, auth, before ? 'rule.update' : 'rule.create', key.ruleId, { definition });
      return present(row);
    });
  }

  async delete(auth: Principal<'organization'>, wantedId: string, ifMatch: IfMatch): Promise<void> {
    const organizationId = auth.organization.id;
    await this.policies.change(auth.organization, async (tx, view) => {
      const rule = await find(tx, organizationId, wantedId);
      if (!rule) throw notFound(`own rule "${wantedId}"`);
      const { id, definition } = rule;
      assertUnchanged(ifMatch, rule.etag, `the rule '${id}'`);
      const users = [...view.rulesets]
        .filter(([, { rules, disable }]) => rules.some((entry) => entry.rule === id) || disable.includes(id))
        .map(([name]) => `ruleset '${name}'`);
      if (draftUses((await readDraft(tx, organizationId)).config, id)) users.unshift("the Baseline's draft");
      if (users.length > 0) {
        throw new ProblemError(
          409,
          `The rule '${id}' is used by ${users.join(', ')}. Take it out there first.`,
        );
      }
      await tx.organizationRule.deleteMany({ where: { organizationId, ruleId: id } });
      await audit(tx, auth, 'rule.delete', id, { definition });
    });
  }
}

/** Unlike a snapshot, a ruleset takes a new definition at once, and its pipelines with it. */
function assertRulesetsStillWork(view: PolicyView, definition: RuleDefinition): void {
  const ownRules = new Map(view.library.ownRules).set(definition.id, definition);
  const changed = { ...view, library: { ...view.library, ownRules } };
  for (const [name, content] of view.rulesets) {
    if (!content.rules.some(({ rule }) => rule === definition.id)) continue;
    const problem = checkRuleset(changed, content).find(({ ids }) => ids.includes(definition.id));
    if (!problem) continue;
    throw new ProblemError(
      409,
      `This would break the ruleset '${name}'. ${problem.message} Give a new parameter a default, or change the ruleset first.`,
    );
  }
}
