import type { Manifest } from '@forkless/model';
import { checkWaivers } from './check-policy';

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
