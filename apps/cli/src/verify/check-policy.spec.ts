import type { Manifest } from '@forkless/model';
import { checkWaivers, waiversOf } from './check-policy';

const waiver = (id: string, end: string) => ({ id, reason: 'Migration', expires_at: end });
const manifest = {
  operational_rules: [
    { rule: 'old', waiver: waiver('1', '2001-01-01T00:00:00Z') },
    { rule: 'plain', waiver: null },
  ],
  controls: [{ control_id: 'running', waiver: waiver('2', '2999-01-01T00:00:00Z') }],
} as Manifest;

it('tells a lapsed waiver by its date when offline', () => {
  expect(checkWaivers(manifest)).toMatchObject([
    { code: 'lapsed_waiver', message: expect.stringContaining('old lapsed at 2001') },
  ]);
});

it("believes the server's list over the date", () => {
  expect(checkWaivers(manifest, new Set(['1']))).toMatchObject([
    { message: expect.stringContaining('running was revoked') },
  ]);
});

it('sees the waiver of an exemption, with its teams and resources', () => {
  const where = { path: 'bucket', in: ['logs'] };
  const exemptions = [{ where, waiver: { ...waiver('3', '2999-01-01T00:00:00Z'), teams: ['data'] } }];
  const narrowed = { operational_rules: [], controls: [{ control_id: 'logging', waiver: null, exemptions }] };
  expect(waiversOf(narrowed)).toMatchObject([{ target: 'logging', teams: ['data'], where }]);
  expect(checkWaivers(narrowed, new Set())).toMatchObject([
    { message: expect.stringContaining('logging was revoked') },
  ]);
});
