import { NO_ORGANIZATION, responsiblePersonId } from './principal';

const machine = (makerId) => ({
  ...NO_ORGANIZATION,
  actor: { type: 'token', id: 'token', name: 'ci' },
  user: null,
  sessionId: null,
  token: { id: 'token', name: 'ci', expiresAt: null, makerId },
});

it("holds a service token's maker responsible for it", () => {
  expect(responsiblePersonId(machine('maker'))).toBe('maker');
});

it('refuses what needs a person to a machine that nobody made', () => {
  expect(() => responsiblePersonId(machine(null))).toThrow(expect.objectContaining({ status: 403 }));
});
