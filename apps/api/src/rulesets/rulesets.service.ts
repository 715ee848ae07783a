import type { RulesetView } from '@forkless/contracts';
import { Database, type Prisma, type Ruleset } from '@forkless/db';
import type { RulesetContent } from '@forkless/model';
import { checkRuleset, rulesetHash } from '@forkless/policy';
import { Injectable } from '@nestjs/common';
import { invalid, notFound, type Page, type PageQuery, type Principal } from '../core';
import { assertUnchanged, etagOf, type IfMatch } from '../policy/if-match';
import { assertRoomFor } from '../policy/limits';
import { pageByName } from '../policy/page-by-name';
import { PolicyStore } from '../policy/policy.store';
import { refuseProblems } from '../policy/refuse-problems';
import { removeRuleset, rulesetNameFault, saveRuleset } from './ruleset-rows';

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
    const fault = rulesetNameFault(key.name);
    if (fault) throw invalid('name', fault);
    return this.policies.change(auth.organization, async (tx, view) => {
      const before = await find(tx, key.organizationId, key.name);
      assertUnchanged(ifMatch, before?.etag, `the ruleset '${key.name}'`);
      if (!before) assertRoomFor('rulesets', view.rulesets.size);
      refuseProblems(checkRuleset(view, body));
      return present(await saveRuleset(tx, auth, { name: key.name, content: body, isNew: !before }));
    });
  }

  async delete(auth: Principal<'organization'>, wantedName: string, ifMatch: IfMatch): Promise<void> {
    const organizationId = auth.organization.id;
    await this.policies.change(auth.organization, async (tx) => {
      const ruleset = await find(tx, organizationId, wantedName);
      if (!ruleset) throw notFound(`ruleset "${wantedName}"`);
      assertUnchanged(ifMatch, ruleset.etag, `the ruleset '${ruleset.name}'`);
      await removeRuleset(tx, auth, ruleset.name, ruleset);
    });
  }
}
