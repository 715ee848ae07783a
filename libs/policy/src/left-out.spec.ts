import { baselineConfigSchema } from '@forkless/model';
import { library } from './fixtures/library';
import { freezeDraft } from './freeze';
import { resolvePolicy } from './resolve-policy';

const now = new Date('2030-06-01T00:00:00Z');
const config = baselineConfigSchema.parse({ rules: [{ rule: 'protect' }], controls: ['encrypted'] });
const where = { path: 'identifier', in: ['scratch'] };
const automatic = true;

/** Each waiver is named by its place in the list. */
function resolve(waivers, teams, disable = []) {
  const usual = { target: 'encrypted', modules: ['acme/*'], reason: 'R', expiresAt: new Date('2031-01-01') };
  const organization = {
    slug: 'acme',
    library,
    baseline: freezeDraft(library, config),
    rulesets: new Map(),
    waivers: waivers.map((waiver, index) => ({ ...usual, id: `w${index}`, automatic: false, ...waiver })),
  };
  const request = { module: 'acme/db/aws', version: '1.0.0', rules: [], ruleset: null, disable, teams };
  return resolvePolicy({ organization, label: 'acme', request, now, purpose: 'download' });
}

function outcome(waivers, teams, disable) {
  const [{ leftOut, exemptions }] = resolve(waivers, teams, disable).controls;
  if (leftOut) return `off by ${leftOut.waiver.id}`;
  return exemptions ? `on but for ${exemptions.map(({ waiver }) => waiver.id)}` : 'on';
}

it.each([
  [[{ automatic, teams: ['data-*'] }], ['data-eu', 'web'], [], 'off by w0'],
  [[{ automatic, teams: ['data-*'] }], ['web'], [], 'on'],
  [[{ automatic, teams: ['*'] }], [], [], 'on'],
  [[{ teams: ['web'] }, { teams: ['data'] }], ['data'], ['encrypted'], 'off by w1'],
  [[{ where }], [], [], 'on'],
  [[{ where }], [], ['encrypted'], 'on but for w0'],
  [[{ where, automatic }, { where }, {}], [], [], 'on but for w0'],
  [[{ where, automatic }, { where }], [], ['encrypted'], 'on but for w0,w1'],
  [[{ where, automatic }, {}], [], ['encrypted'], 'off by w1'],
  [[{ where, automatic, teams: ['data'] }], ['web'], [], 'on'],
  [[{ where, automatic, expiresAt: now }], [], [], 'on'],
])('with waivers %j, teams %j and disable %j, the control is %s', (waivers, teams, disable, expected) => {
  expect(outcome(waivers, teams, disable)).toBe(expected);
});

it.each([
  [
    { teams: ['data'] },
    [],
    /only for the team data, while you are in no team\. Take it out.*change your teams/,
  ],
  [{ teams: ['a', 'b*'], where }, ['web'], /only for the teams a, b\*, while you are in web\./],
  [{ teams: ['data'], expiresAt: now }, ['data'], /expired on 2030-06-01/],
  [{ teams: ['data'], expiresAt: now }, ['web'], /no approved waiver covers/],
])('with the waiver %j, refuses disable to teams %j', (waiver, teams, message) => {
  expect(() => resolve([waiver], teams, ['encrypted'])).toThrow(message);
});

it("narrows a rule's waiver by team, and gives equal policies to teams that are treated alike", () => {
  const waivers = [{ target: 'protect', automatic, teams: ['data-*'] }];
  expect(resolve(waivers, ['data-eu']).rules[0].leftOut.outcome).toBe('waived');
  expect(resolve(waivers, ['data-eu'])).toEqual(resolve(waivers, ['data-us']));
  expect(resolve(waivers, ['web'])).toEqual(resolve([], []));
});
