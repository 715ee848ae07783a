import { Database, type OrganizationRule, type Prisma } from '@forkless/db';
import { checkRuleset } from '@forkless/policy';
import { Injectable } from '@nestjs/common';
import { readDraft } from '../baselines/draft';
import { invalid, notFound, type PageQuery, type Principal, ProblemError } from '../core';
import { refuseUnstorableText } from '../core/routing/input';
import { assertUnchanged, etagOf, type IfMatch } from '../policy/if-match';
import { assertRoomFor, assertTextFits, storedTextSize } from '../policy/limits';
import { pageByName } from '../policy/page-by-name';
import { PolicyStore } from '../policy/policy.store';
import type { PolicyView } from '../policy/read-policy';
import { deleteDefinition, saveDefinition, yamlOf } from './definition-rows';
import { exactYaml } from './exact-yaml';
import { type Definition, OWN_CONTROL, OWN_RULE, type OwnKind } from './own-kinds';
import { admitDefinition, parseText, readDefinition, requireDefinition } from './read-definition';

type Auth = Principal<'organization'>;

function present<Own extends Definition, Summary>(kind: OwnKind<Own, Summary>, row: OrganizationRule) {
  const definition = row.definition as Own;
  return {
    ...kind.summarize(definition),
    definition,
    yaml: yamlOf(row),
    etag: etagOf([definition, row.yaml]),
    author: row.author,
    updated_at: row.updatedAt.toISOString(),
  };
}

function yamlIn({ yaml: schema }: OwnKind<Definition>, body: Record<string, unknown>): string | null {
  if (!('yaml' in body)) return null;
  const { data: yaml } = schema.safeParse(body['yaml']);
  if (yaml !== undefined && Object.keys(body).length === 1) return yaml;
  throw invalid('yaml', `must be the body's only field, and text of at most ${schema.maxLength} characters`);
}

/** An organization's own rules, or its own controls. */
class OwnDefinitions<Own extends Definition, Summary> {
  constructor(
    private readonly kind: OwnKind<Own, Summary>,
    private readonly db: Database,
    private readonly policies: PolicyStore,
  ) {}

  async list(auth: Auth, query: PageQuery) {
    const where = { organizationId: auth.organization.id, kind: this.kind.noun };
    const items = (await this.db.organizationRule.findMany({ where })).map((row) => present(this.kind, row));
    return pageByName(items, ({ definition }) => definition.id, query);
  }

  async get(auth: Auth, id: string, db: Prisma.TransactionClient = this.db) {
    const found = await this.find(db, auth, id);
    if (!found) throw notFound(`own ${this.kind.noun} "${id}"`);
    return found;
  }

  async validate(auth: Auth, yaml: string) {
    return readDefinition(this.kind, await this.policies.current(auth.organization), yaml);
  }

  put(auth: Auth, wantedId: string, body: Record<string, unknown>, ifMatch: IfMatch) {
    const { kind } = this;
    const yaml = yamlIn(kind, body);
    const [organizationId, id] = [auth.organization.id, wantedId.toLowerCase()];
    // A control's cases are no part of its definition, so only the text keeps them.
    const text = yaml ?? exactYaml({ id, ...body });
    const parsed = parseText(kind, text, id);
    return this.policies.change(auth.organization, async (tx, view) => {
      const before = await this.find(tx, auth, id);
      assertUnchanged(ifMatch, before?.etag, `the ${kind.noun} '${id}'`);
      if (!before) assertRoomFor(`own ${kind.noun}s`, kind.heldIn(view.library).size);
      const reading = admitDefinition(kind, view, parsed, text, id);
      const definition = requireDefinition(reading, yaml === null ? undefined : 'yaml');
      // YAML can spell a NUL as an escape, which the check of the body does not see.
      refuseUnstorableText(definition);
      this.assertRulesetsStillWork(view, definition);
      const bytesBefore = await storedTextSize(tx, organizationId);
      const row = await saveDefinition(tx, auth, kind.noun, { definition, yaml: text, isNew: !before });
      assertTextFits(bytesBefore, await storedTextSize(tx, organizationId));
      // An admin who reviewed the draft must not Enforce a definition that they have not seen.
      if (kind.isUsedBy((await readDraft(tx, organizationId)).config, id))
        await tx.baseline.update({ where: { organizationId }, data: { edition: { increment: 1 } } });
      return present(kind, row);
    });
  }

  async delete(auth: Auth, wantedId: string, ifMatch: IfMatch): Promise<void> {
    const { kind } = this;
    const organizationId = auth.organization.id;
    await this.policies.change(auth.organization, async (tx, view) => {
      const { definition, etag } = await this.get(auth, wantedId, tx);
      const { id } = definition;
      assertUnchanged(ifMatch, etag, `the ${kind.noun} '${id}'`);
      const users = this.rulesetsUsing(view, id).map(([name]) => `ruleset '${name}'`);
      if (kind.isUsedBy((await readDraft(tx, organizationId)).config, id))
        users.unshift("the Baseline's draft");
      if (users.length > 0) {
        throw new ProblemError(
          409,
          `The ${kind.noun} '${id}' is used by ${users.join(', ')}. Take it out there first.`,
        );
      }
      await deleteDefinition(tx, auth, kind.noun, definition);
    });
  }

  private async find(db: Prisma.TransactionClient, { organization }: Auth, id: string) {
    const where = { organizationId: organization.id, kind: this.kind.noun, ruleId: id.toLowerCase() };
    const row = await db.organizationRule.findFirst({ where });
    return row ? present(this.kind, row) : undefined;
  }

  private rulesetsUsing({ rulesets }: PolicyView, id: string) {
    return [...rulesets].filter(([, content]) => this.kind.isUsedBy(content, id));
  }

  /** Unlike a snapshot, a ruleset takes a new definition at once, and its pipelines with it. */
  private assertRulesetsStillWork(view: PolicyView, definition: Own): void {
    const changed = { ...view, library: this.kind.addTo(view.library, definition) };
    for (const [name, content] of this.rulesetsUsing(view, definition.id)) {
      const problem = checkRuleset(changed, content).find(({ ids }) => ids.includes(definition.id));
      if (!problem) continue;
      throw new ProblemError(
        409,
        `This would break the ruleset '${name}'. ${problem.message} Give a new parameter a default, or change the ruleset first.`,
      );
    }
  }
}

@Injectable()
export class OwnDefinitionsService {
  readonly rules;
  readonly controls;

  constructor(db: Database, policies: PolicyStore) {
    this.rules = new OwnDefinitions(OWN_RULE, db, policies);
    this.controls = new OwnDefinitions(OWN_CONTROL, db, policies);
  }
}
