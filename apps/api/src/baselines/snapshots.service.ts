import type { diffBaseline, QueryOf } from '@forkless/contracts';
import { Database } from '@forkless/db';
import { diffBaselines, fixEffects, freezeDraft, type FrozenBaseline } from '@forkless/policy';
import { Injectable } from '@nestjs/common';
import { newestFirst, type PageQuery, type Principal } from '../core';
import { PolicyStore } from '../policy/policy.store';
import { frozenBaseline } from '../policy/read-policy';
import { readDraft } from './draft';
import { findSnapshot, presentSnapshot } from './snapshots';
import { readStops } from './stops';

@Injectable()
export class SnapshotsService {
  constructor(
    private readonly db: Database,
    private readonly policies: PolicyStore,
  ) {}

  async list({ organization }: Principal<'organization'>, query: PageQuery) {
    const { baseline } = await this.policies.current(organization);
    const { items, next_cursor } = await newestFirst(
      query,
      (page) =>
        this.db.snapshot.findMany({
          ...page,
          where: { ...page.where, organizationId: organization.id },
          omit: { frozen: true },
        }),
      (row) => presentSnapshot(row, baseline?.id),
    );
    const withStop = await readStops(this.db, organization.id, items);
    return { items: items.map(withStop), next_cursor };
  }

  async get({ organization }: Principal<'organization'>, number: string) {
    const { baseline } = await this.policies.current(organization);
    const row = await findSnapshot(this.db, organization.id, number);
    const byId = new Map(
      frozenBaseline(row).frozen.rules.map(({ definition }) => [definition.id, definition]),
    );
    const withStop = await readStops(this.db, organization.id, [row]);
    return {
      ...withStop(presentSnapshot(row, baseline?.id)),
      definitions: [...byId.values()],
      control_definitions: [...(frozenBaseline(row).frozen.controls ?? [])],
    };
  }

  async diff({ organization }: Principal<'organization'>, query: QueryOf<typeof diffBaseline>) {
    const { baseline, library } = await this.policies.current(organization);
    const side = async (name: string): Promise<FrozenBaseline | null> => {
      if (name === 'none') return null;
      if (name === 'enforced') return baseline;
      if (name === 'draft') return freezeDraft(library, (await readDraft(this.db, organization.id)).config);
      return frozenBaseline(await findSnapshot(this.db, organization.id, name));
    };
    const [from, to] = [await side(query.from), await side(query.to)];
    return { changes: diffBaselines(from, to), fix_effects: fixEffects(library, from, to) };
  }
}
