import { deleteRuleset, getRuleset, listRulesets, putRuleset, type RulesetView } from '@forkless/contracts';
import { Database, type Prisma, type Ruleset } from '@forkless/db';
import type { RulesetContent } from '@forkless/model';
import { checkRuleset, rulesetHash } from '@forkless/policy';
import { Controller } from '@nestjs/common';
import { audit, type Call, Endpoint, invalid, notFound } from '../core';
import { assertUnchanged, etagOf, tagged } from '../policy/if-match';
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

@Controller()
export class RulesetsController {
  constructor(
    private readonly db: Database,
    private readonly policies: PolicyStore,
  ) {}

  @Endpoint(listRulesets)
  async list({ auth, query }: Call<typeof listRulesets>) {
    const rows = await this.db.ruleset.findMany({ where: { organizationId: auth.organization.id } });
    return pageByName(rows.map(present), ({ name }) => name, query);
  }

  @Endpoint(getRuleset)
  async get({ auth, params, reply }: Call<typeof getRuleset>) {
    const ruleset = await find(this.db, auth.organization.id, params.name);
    if (!ruleset) throw notFound(`ruleset "${params.name}"`);
    return tagged(reply, ruleset);
  }

  @Endpoint(putRuleset)
  put({ auth, params, body, ifMatch, reply }: Call<typeof putRuleset>) {
    const key = { organizationId: auth.organization.id, name: params.name.toLowerCase() };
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
      return tagged(reply, present(row));
    });
  }

  @Endpoint(deleteRuleset)
  async delete({ auth, params, ifMatch }: Call<typeof deleteRuleset>): Promise<void> {
    const organizationId = auth.organization.id;
    await this.policies.change(auth.organization, async (tx) => {
      const ruleset = await find(tx, organizationId, params.name);
      if (!ruleset) throw notFound(`ruleset "${params.name}"`);
      const { name, rules, disable } = ruleset;
      assertUnchanged(ifMatch, ruleset.etag, `the ruleset '${name}'`);
      await tx.ruleset.deleteMany({ where: { organizationId, name } });
      await audit(tx, auth, 'ruleset.delete', name, { rules, disable });
    });
  }
}
