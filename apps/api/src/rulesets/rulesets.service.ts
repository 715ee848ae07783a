import type { RulesetView } from '@forkless/contracts';
import { Database, type Prisma, type Ruleset } from '@forkless/db';
import type { RulesetContent } from '@forkless/model';
import { checkRuleset, rulesetHash } from '@forkless/policy';
import { Injectable } from '@nestjs/common';
import { audit, invalid, notFound, type Page, type PageQuery, type Principal } from '../core';
import { assertUnchanged, etagOf, type IfMatch } from '../policy/if-match';
import { assertRoomFor } from '../policy/limits';
import { pageByName } from '../policy/page-by-name';
import { PolicyStore } from '../policy/policy.store';
import { asJson } from '../policy/read-policy';
import { refuseProblems } from '../policy/refuse-problems';

// With the namespace and two hyphens it must still be a namespace to Terraform, which allows 64 characters.
const NAME = /^(?=.{1,40}$)[a-z0-9]+([_-][a-z0-9]+)*$/;

function present({ name, content: json, author, updatedAt }: Ruleset): RulesetView {
  const content = json as RulesetContent;
  const updated_at = updatedAt.toISOString();
  return { name, ...content, content_hash: rulesetHash(content), etag: etagOf(content), author, updated_at };
}

async function find(db: Prisma.TransactionClient, organizationId: string, name: string) {
  const row = await db.ruleset.findFirst({ where: { organizationId, name: name.toLowerCase() } });
  return row ? present(row) : undefined;
}

@Injectable()
export class RulesetsService {
  constructor(
    private readonly db: Database,
    private readonly policies: PolicyStore,
  ) {}

  async list(auth: Principal<'organization'>, query: PageQuery): Promise<Page<RulesetView>> {
    const rows = await this.db.ruleset.findMany({ where: { organizationId: auth.organization.id } });
    return pageByName(rows.map(present), ({ name }) => name, query);
  }

  async get(auth: Principal<'organization'>, name: string): Promise<RulesetView> {
    const ruleset = await find(this.db, auth.organization.id, name);
    if (!ruleset) throw notFound(`ruleset "${name}"`);
    return ruleset;
  }

  put(
    auth: Principal<'organization'>,
    name: string,
    body: RulesetContent,
    ifMatch: IfMatch,
  ): Promise<RulesetView> {
    const key = { organizationId: auth.organization.id, name: name.toLowerCase() };
    if (!NAME.test(key.name)) {
      throw invalid(
        'name',
        'must be at most 40 letters and digits, with single hyphens or underscores between them',
      );
    }
    return this.policies.change(auth.organization, async (tx, view) => {
      const before = await find(tx, key.organizationId, key.name);
      assertUnchanged(ifMatch, before?.etag, `the ruleset '${key.name}'`);
      if (!before) assertRoomFor('rulesets', view.rulesets.size);
      refuseProblems(checkRuleset(view, body));
      const data = { content: asJson(body), author: auth.actor.name };
      const row = await tx.ruleset.upsert({
        where: { organizationId_name: key },
        create: { ...key, ...data },
        update: data,
      });
      await audit(tx, auth, before ? 'ruleset.update' : 'ruleset.create', key.name, body);
      return present(row);
    });
  }

  async delete(auth: Principal<'organization'>, wantedName: string, ifMatch: IfMatch): Promise<void> {
    const organizationId = auth.organization.id;
    await this.policies.change(auth.organization, async (tx) => {
      const ruleset = await find(tx, organizationId, wantedName);
      if (!ruleset) throw notFound(`ruleset "${wantedName}"`);
      const { name, rules, disable, control_mode, fix, control_overrides } = ruleset;
      assertUnchanged(ifMatch, ruleset.etag, `the ruleset '${name}'`);
      await tx.ruleset.deleteMany({ where: { organizationId, name } });
      await audit(tx, auth, 'ruleset.delete', name, { rules, disable, control_mode, fix, control_overrides });
    });
  }
}
