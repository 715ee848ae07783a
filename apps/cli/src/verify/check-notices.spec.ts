import { CliError } from '../errors';
import { checkNotices } from './check-notices';

const installed = (findings = []) => ({
  source: { module: 'acme/app/aws' },
  manifest: {
    module: { version: '1.0.0' },
    build: {
      vendored: [{ module: 'acme/net/aws', version: '2.0.0' }],
      pinned_calls: [{ source: 'registry.terraform.io/Acme/tool/null//modules/a', version: '3.0.0' }],
    },
  },
  findings,
  warnings: [],
});

const server =
  (statuses) =>
  async (_route, { body }) => ({
    notices: body.releases.map(({ module, version }) => {
      const status = statuses[`${module} ${version}`];
      return status ? { status, message: `${module} is ${status}.` } : null;
    }),
  });
const failing = (status) => () => Promise.reject(new CliError('It failed.', { problem: { status } }));

it('asks about the module and all that comes with it, and says a withdrawal once', async () => {
  const call = installed([
    { code: 'policy_changed', message: 'A download would be refused today: acme/app/aws is withdrawn.' },
  ]);
  const api = server({
    'acme/app/aws 1.0.0': 'withdrawn',
    'acme/net/aws 2.0.0': 'deprecated',
    'acme/tool/null 3.0.0': 'withdrawn',
  });
  expect(await checkNotices(api, 'acme', [call])).toBe(true);
  expect(call).toMatchObject({
    findings: [
      { code: 'withdrawn_version', message: expect.stringMatching(/^acme\/app\/aws is withdrawn/) },
      {
        code: 'withdrawn_version',
        message: expect.stringMatching(/^The nested module acme\/tool\/null is withdrawn/),
      },
    ],
    warnings: ['The nested module acme/net/aws is deprecated.'],
  });
});

it("takes an older server's 404 for not knowing, and no other failure", async () => {
  expect(await checkNotices(failing(404), 'acme', [installed()])).toBe(false);
  await expect(checkNotices(failing(503), 'acme', [installed()])).rejects.toThrow('It failed.');
});
