import { randomUUID } from 'node:crypto';
import { type CheckedResource, verdictStatuses } from '@forkless/contracts';
import { Database } from '@forkless/db';
import { onCleanUp, testDatabase } from '@forkless/testing';
import fc from 'fast-check';
import { recordRun } from './record-run';
import { expireEvidence, removeWorkspace } from './remove';
import { currentTotals } from './totals';
import { normalized } from './verdicts';

const CONTROLS = ['one', 'two'];
const ADDRESSES = ['a.x', 'a.y'];
const at = (day: number) => new Date(Date.UTC(2030, 0, day));

const name = fc.constantFrom('prod', 'test');
const run = fc.record({
  name,
  /** How late it arrives. */
  delay: fc.nat(4),
  isWhole: fc.boolean(),
  controls: fc.subarray(CONTROLS, { minLength: 1 }),
  /** For each address and control. */
  statuses: fc.array(fc.constantFrom(...verdictStatuses, undefined), { minLength: 4, maxLength: 4 }),
});
const step = fc.oneof(
  { weight: 6, arbitrary: run },
  { weight: 1, arbitrary: fc.record({ remove: name }) },
  { weight: 1, arbitrary: fc.record({ keepDays: fc.integer({ min: 4, max: 6 }) }) },
);

interface Run {
  day: number;
  isWhole: boolean;
  controls: string[];
  /** By `address control`. */
  verdicts: Map<string, string>;
}

/** The rule of docs/evidence.md, worked out from all of a workspace's runs. */
function recount(all: Run[]) {
  const runs = all.toSorted((a, b) => a.day - b.day);
  const counted = runs.slice(
    Math.max(
      0,
      runs.findLastIndex(({ isWhole }) => isWhole),
    ),
  );
  const whole = counted.find(({ isWhole }) => isWhole);
  const keys = new Set(counted.flatMap(({ verdicts }) => [...verdicts.keys()]));
  const verdicts = [...keys].map((key) => {
    const seen = [whole?.verdicts.get(key) ?? 'unknown', ...counted.map((each) => each.verdicts.get(key))];
    return `${key} ${verdictStatuses.find((status) => seen.includes(status))}`;
  });
  const judged = CONTROLS.filter((id) => counted.every(({ controls }) => controls.includes(id)));
  return { verdicts, judged, isIncomplete: !runs.at(-1)!.isWhole };
}

it('keeps the totals and the lists equal to a recount, after any uploads, deletions and clean-ups', async () => {
  const db = new Database(await testDatabase());
  onCleanUp(() => db.$disconnect());

  const property = fc.asyncProperty(fc.array(step, { minLength: 8, maxLength: 16 }), async (steps) => {
    await db.organization.deleteMany();
    const { id: organizationId } = await db.organization.create({
      data: { slug: randomUUID(), name: 'Acme' },
    });
    const where = { organizationId };
    const model = new Map<string, Run[]>();
    const kept = new Map<string, number[]>();

    for (const [index, next] of steps.entries()) {
      const today = 10 + index;
      if ('remove' in next) {
        const workspace = await db.workspace.findFirst({
          where: { name: next.remove },
          select: { id: true, name: true },
        });
        if (workspace)
          await db.$transaction((tx) => removeWorkspace(tx, { ...where, ...workspace }, at(today)));
        model.delete(next.remove);
        kept.delete(next.remove);
      } else if ('keepDays' in next) {
        await expireEvidence(db, at(today - next.keepDays), at(today));
        for (const [name, days] of kept) {
          kept.set(
            name,
            days.filter((day) => day >= today - next.keepDays),
          );
          if (kept.get(name)!.length === 0) model.delete(name);
        }
      } else {
        const { name, isWhole, controls } = next;
        const day = today - next.delay;
        const verdicts = new Map<string, string>();
        const statuses = [...next.statuses];
        const resources = ADDRESSES.map((address) => {
          const resource: CheckedResource = {
            address,
            module: null,
            served: false,
            pass: [],
            fail: [],
            unknown: [],
            waived: [],
          };
          for (const id of controls) {
            const status = statuses.pop();
            if (status && resource[status].push(id)) verdicts.set(`${address} ${id}`, status);
          }
          return resource;
        });
        const run = {
          commit: null,
          checkedAt: at(day),
          kind: 'plan' as const,
          incomplete: isWhole ? [] : ['errored'],
          uploadedBy: 'ci',
        };
        await recordRun(
          db,
          { ...where, name, teams: [], tokenId: null, run, verdicts: normalized({ controls, resources }) },
          at(today),
        );
        model.set(name, [...(model.get(name) ?? []), { day, isWhole, controls, verdicts }]);
        kept.set(name, [...(kept.get(name) ?? []), day]);
      }

      const workspaces = [...model].map(([name, runs]) => ({ name, ...recount(runs) }));
      const controls = CONTROLS.map((id) => {
        const counts = (status: string) =>
          workspaces.map(
            ({ verdicts }) => verdicts.filter((line) => line.endsWith(` ${id} ${status}`)).length,
          );
        const sums = Object.fromEntries(
          verdictStatuses.map((status) => [status, counts(status).reduce((a, b) => a + b, 0)]),
        );
        const judged = workspaces.filter(({ judged }) => judged.includes(id)).length;
        return [id, { ...sums, failing: counts('fail').filter(Boolean).length, judged }] as const;
      });
      expect(await currentTotals(db, organizationId)).toEqual({
        workspaces: workspaces.length,
        incomplete: workspaces.filter(({ isIncomplete }) => isIncomplete).length,
        controls: new Map(controls.filter(([, total]) => Object.values(total).some(Boolean))),
      });
      const groups = await db.verdictGroup.findMany({ where });
      expect(
        groups
          .flatMap((group) =>
            group.addresses.map(
              (address) => `${group.workspaceName} ${address} ${group.control} ${group.status}`,
            ),
          )
          .sort(),
      ).toEqual(workspaces.flatMap(({ name, verdicts }) => verdicts.map((line) => `${name} ${line}`)).sort());
    }

    const stored = (rows: { workspaceId: string; digest: string }[]) =>
      new Set(rows.map((row) => row.workspaceId + row.digest));
    const runs = await db.checkRun.findMany({ where });
    expect(runs).toHaveLength([...kept.values()].flat().length);
    expect(stored(await db.checkResult.findMany({ where }))).toEqual(stored(runs));
  });
  await fc.assert(property, { seed: 14, numRuns: 15 });
});
