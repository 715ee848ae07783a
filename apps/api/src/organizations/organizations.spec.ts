import { isReservedSlug } from '@forkless/accounts';
import { builtInFrameworks } from '@forkless/catalog';
import * as routes from '@forkless/contracts';
import { refusalOf, statusOf } from '../fixtures/refusal-of';
import { type TestApi, testApi, type TestOrg } from '../fixtures/test-api';

let t: TestApi;
let org: TestOrg;
const member = (user_id: string) => ({ params: { ...org.params, user_id } });

beforeAll(async () => void (t = await testApi()));
beforeEach(async () => void (org = await t.createOrg()));

describe('slugs', () => {
  it("reserves today's hosts and likely later ones, and no more", () => {
    const reserved = [
      ...builtInFrameworks().keys(),
      'registry',
      'mirror',
      'iso27001',
      'nis2',
      'cisv700',
      'fedramphigh',
    ];
    expect(reserved.filter((label) => !isReservedSlug(label))).toEqual([]);
    expect(['acme', 'cisco', 'nissan', 'social', 'example', 'platform-team'].filter(isReservedSlug)).toEqual(
      [],
    );
  });

  it.each(['a--b', '-a', 'a.b', 'a_b', '', 'SOC2', 'x'.repeat(41), 'house-rules'])(
    'refuses %j',
    async (slug) => {
      await t.db.frameworkHost.createMany({
        data: { label: 'house-rules', enabled: false },
        skipDuplicates: true,
      });
      const problem = await refusalOf((await t.createUser()).api(routes.createOrg, { body: { slug } }));
      expect(problem).toMatchObject({ status: 400, errors: [{ field: 'slug' }] });
    },
  );

  it('lets one person be in several organizations, each slug once', async () => {
    const { api } = await org.addMember('auditor');
    await api(routes.createOrg, { body: { slug: 'Zebra', name: 'Zebra Ltd' } });
    expect(await statusOf(api(routes.createOrg, { body: { slug: org.slug } }))).toBe(409);
    expect((await api(routes.getMe, {})).organizations).toMatchObject([
      { slug: org.slug, role: 'auditor', permissions: ['read'] },
      { slug: 'zebra', name: 'Zebra Ltd', role: 'owner' },
    ]);
  });
});

describe('members', () => {
  it('keeps the last owner', async () => {
    expect(await statusOf(org.api(routes.removeMember, member(org.owner.id)))).toBe(409);
    expect(
      await statusOf(org.api(routes.updateMember, { ...member(org.owner.id), body: { role: 'admin' } })),
    ).toBe(409);
  });

  it('keeps one of several owners who leave at once', async () => {
    const owners = await Promise.all([1, 2, 3, 4].map(() => org.addMember('owner')));
    await org.api(routes.removeMember, member(org.owner.id));
    await Promise.allSettled(owners.map(({ api }) => api(routes.leaveOrg, { params: { slug: org.slug } })));
    expect(await t.db.membership.count({ where: { organizationId: org.id } })).toBe(1);
    expect(await t.db.auditEvent.count({ where: { organizationId: org.id, action: 'member.leave' } })).toBe(
      3,
    );
  });

  it('lets no admin make, demote or remove an owner', async () => {
    const [admin, owner] = [await org.addMember('admin'), await org.addMember('owner')];
    expect(
      await statusOf(admin.api(routes.updateMember, { ...member(admin.id), body: { role: 'owner' } })),
    ).toBe(403);
    expect(
      await statusOf(admin.api(routes.updateMember, { ...member(owner.id), body: { role: 'member' } })),
    ).toBe(403);
    expect(await statusOf(admin.api(routes.removeMember, member(owner.id)))).toBe(403);
    const body = { email: 'new@example.com', role: 'owner' } as const;
    expect(await statusOf(admin.api(routes.createInvitation, { params: org.params, body }))).toBe(403);
  });

  it('ends access at removal, and old tokens do not come back with the person', async () => {
    const user = await org.addMember('member');
    const token = await org.createToken(['read'], user.id);
    await token.api(routes.getOrg, org);
    await org.api(routes.removeMember, member(user.id));
    expect(await statusOf(user.api(routes.getOrg, org))).toBe(404);
    await t.db.membership.create({ data: { organizationId: org.id, userId: user.id, role: 'member' } });
    expect(await statusOf(token.api(routes.getOrg, org))).toBe(401);
  });

  it('makes no change whose audit event cannot be written', async () => {
    const silent = await testApi({ ...t.env, FORKLESS_LOG_LEVEL: 'silent' });
    const user = await org.addMember('member');
    await t.db.pool.query(
      `ALTER TABLE "AuditEvent" ADD CONSTRAINT broken CHECK (action <> 'member.remove') NOT VALID`,
    );
    const status = await statusOf(silent.client(org.token)(routes.removeMember, member(user.id)));
    await t.db.pool.query('ALTER TABLE "AuditEvent" DROP CONSTRAINT broken');
    expect(status).toBe(500);
    expect((await user.api(routes.getOrg, org)).slug).toBe(org.slug);
  });
});

describe('invitations', () => {
  const invite = (email: string, api = org.api) =>
    api(routes.createInvitation, { params: org.params, body: { email, role: 'admin' } });
  const lookUp = ({ token }: { token: string }) => t.client()(routes.lookUpInvitation, { body: { token } });

  it('work once, and for the invited address alone', async () => {
    const [user, other] = [await t.createUser(), await t.createUser()];
    const { token, url } = await invite(user.email.toUpperCase());
    expect(url).toBe(`${t.settings.dashboardUrl}/invitations/${token}`);
    expect(await lookUp({ token })).toMatchObject({
      organization: { slug: org.slug },
      role: 'admin',
      has_account: true,
    });
    expect(await statusOf(other.api(routes.acceptInvitation, { body: { token } }))).toBe(403);
    expect(await user.api(routes.acceptInvitation, { body: { token } })).toMatchObject({
      slug: org.slug,
      role: 'admin',
    });
    expect(await statusOf(user.api(routes.acceptInvitation, { body: { token } }))).toBe(404);
    expect(await statusOf(invite(user.email))).toBe(409);
  });

  it('of an owner are neither withdrawn nor replaced by an admin', async () => {
    const admin = await org.addMember('admin');
    const body = { email: 'next-owner@example.com', role: 'owner' } as const;
    const invitation = await org.api(routes.createInvitation, { params: org.params, body });
    const params = { ...org.params, id: invitation.id };
    expect(await statusOf(admin.api(routes.revokeInvitation, { params }))).toBe(403);
    expect(await statusOf(invite(body.email, admin.api))).toBe(403);
    expect((await lookUp(invitation)).role).toBe('owner');
  });

  it('end when they expire, are replaced or withdrawn, or their maker loses the right', async () => {
    const [demoted, removed] = [await org.addMember('admin'), await org.addMember('admin')];
    const ended = [
      await invite('expired@example.com'),
      await invite('withdrawn@example.com'),
      await invite('replaced@example.com'),
      await invite('a@example.com', demoted.api),
      await invite('b@example.com', removed.api),
    ];
    await t.db.invitation.update({ where: { id: ended[0].id }, data: { expiresAt: new Date(0) } });
    await org.api(routes.revokeInvitation, { params: { ...org.params, id: ended[1].id } });
    const open = await invite('replaced@example.com');
    await org.api(routes.updateMember, { ...member(demoted.id), body: { role: 'member' } });
    await org.api(routes.removeMember, member(removed.id));
    for (const invitation of ended) expect(await statusOf(lookUp(invitation))).toBe(404);
    expect((await org.api(routes.listInvitations, org)).items.map(({ id }) => id)).toEqual([open.id]);
  });
});
