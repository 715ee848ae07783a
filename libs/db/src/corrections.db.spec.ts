import { cpSync } from 'node:fs';
import { installPath } from '@forkless/settings';
import { emptyDatabase, onCleanUp, tempDir } from '@forkless/testing';
import pg from 'pg';
import { migrate } from './migrate';

const id = (number: number) => `00000000-0000-7000-8000-${String(number).padStart(12, '0')}`;
const at = (minute: number) => new Date(Date.UTC(2026, 0, 1, 0, minute));
const organizationId = id(1);
const [admin, gone, returned, demoted] = [11, 12, 13, 14].map(id);
let client: pg.Client;

async function insert(table: string, usual: object, rows: object[]) {
  for (const row of rows.map((own) => ({ ...usual, ...own }))) {
    const names = Object.keys(row);
    const sql = `INSERT INTO "${table}" ("${names.join('", "')}") VALUES (${names.map((_, index) => `$${index + 1}`)})`;
    await client.query(sql, Object.values(row));
  }
}
const select = async (text: string) => (await client.query({ text, rowMode: 'array' })).rows;

/** What version 0.1.0 left behind, written as that version wrote it. */
async function storeAsReleased() {
  await insert('Organization', {}, [{ id: organizationId, slug: 'acme', name: 'acme' }]);
  await insert(
    'User',
    { name: '' },
    [admin, gone, returned, demoted].map((id) => ({ id, email: id })),
  );
  await insert('Membership', { organizationId, role: 'admin', createdAt: at(0) }, [
    { id: id(21), userId: admin },
    { id: id(22), userId: returned, createdAt: at(9) },
    { id: id(23), userId: demoted, role: 'auditor' },
  ]);
  const token = {
    organizationId,
    kind: 'service',
    prefix: '',
    scopes: ['download', 'read', 'org:admin'],
    createdAt: at(1),
  };
  const tokens = [
    { makerId: admin },
    { makerId: gone },
    { makerId: returned },
    { makerId: demoted },
    { makerId: demoted, kind: 'personal' },
  ];
  await insert(
    'AccessToken',
    token,
    tokens.map((own, index) => ({ ...own, id: id(31 + index), name: '', secretHash: index })),
  );

  const module = { organizationId, module: 'acme/net/aws', version: '1.0.0', host: 'registry' };
  const failed = { status: 'failed', errorCode: 'invalid_hcl', errorMessage: 'Bad HCL.' };
  await insert('Build', { ...module, purpose: 'download', spec: 'first', finishedAt: at(5) }, [
    { id: id(41), status: 'succeeded', archiveSize: 1, finishedAt: at(1) },
    { id: id(42), ...failed, spec: 'second' },
    { id: id(43), ...failed, spec: 'second' },
  ]);
  const download = { ...module, tokenId: id(31), form: 'registry', request: '', client: '', ip: '' };
  await insert(
    'Download',
    { ...download, outcome: 'served', status: 204, buildId: id(42), snapshotNumber: 2 },
    [
      { id: id(51), createdAt: at(2), buildId: id(41), snapshotNumber: 1 },
      { id: id(52), createdAt: at(3) },
      { id: id(53), createdAt: at(4) },
      { id: id(54), createdAt: at(6), outcome: 'refused', status: 422, reason: 'Bad HCL.' },
    ],
  );
  await client.query(
    `UPDATE "Download" SET outcome = 'refused', status = 422, reason = 'Bad HCL.' WHERE id = $1`,
    [id(52)],
  );

  const waiver = {
    organizationId,
    target: 'a',
    kind: 'rule',
    reason: '',
    expiresAt: at(99),
    requestedBy: '',
    requesterId: '',
  };
  await insert(
    'Waiver',
    { ...waiver, status: 'revoked', decidedBy: 'bob', decidedAt: at(8), decisionNote: 'Over' },
    [{ id: id(61) }, { id: id(62) }, { id: id(63), status: 'approved' }],
  );
  await insert(
    'AuditEvent',
    { organizationId, actorType: 'user', actorName: 'ann', target: '', createdAt: at(7) },
    [
      { id: id(71), action: 'waiver.approve', details: { id: id(61), note: 'Fine' } },
      { id: id(72), action: 'build.retry', details: { id: id(42) } },
    ],
  );
}

beforeAll(async () => {
  const [url, released] = [await emptyDatabase(), tempDir()];
  for (const name of ['0001_init', '0002_usage', '0003_queue'])
    cpSync(installPath('prisma/migrations', name), `${released}/${name}`, { recursive: true });
  await migrate(url, released);
  client = new pg.Client(url).on('error', () => undefined);
  await client.connect();
  onCleanUp(() => client.end());
  await storeAsReleased();
  await migrate(url);
});

describe('an upgrade from version 0.1.0', () => {
  it('takes back the downloads whose build failed, whether or not their client waited', async () => {
    expect(await select('SELECT outcome, status, reason FROM "Download" ORDER BY id')).toEqual([
      ['served', 204, null],
      ...Array(3).fill(['refused', 422, 'Bad HCL.']),
    ]);
    expect(await select('SELECT served, refused FROM "DownloadDay"')).toEqual([[1, 3]]);
    expect(
      await select(
        'SELECT downloads::int, "lastDownloadId", "lastDownloadAt", "snapshotNumber" FROM "ModuleUse"',
      ),
    ).toEqual([[1, id(51), at(2), 1]]);
  });

  it('takes from tokens what their makers have lost', async () => {
    expect((await select('SELECT scopes FROM "AccessToken" ORDER BY id')).flat()).toEqual([
      ['download', 'read', 'org:admin'],
      ['download'],
      ['download'],
      ['download', 'read'],
      ['read'],
    ]);
  });

  it('gives a revoked waiver its approver back', async () => {
    const columns = '"decidedBy", "decidedAt", "decisionNote", "revokedBy", "revokedAt", "revocationNote"';
    expect(await select(`SELECT ${columns} FROM "Waiver" ORDER BY id`)).toEqual([
      ['ann', at(7), 'Fine', 'bob', at(8), 'Over'],
      [null, null, null, 'bob', at(8), 'Over'],
      ['bob', at(8), 'Over', null, null, null],
    ]);
  });

  it('links a retried build to its successor', async () => {
    expect((await select('SELECT "retriedAs" FROM "Build" ORDER BY id')).flat()).toEqual([
      null,
      id(43),
      null,
    ]);
  });
});
