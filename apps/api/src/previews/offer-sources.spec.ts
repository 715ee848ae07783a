import { parseAddress } from '@forkless/model';
import { offerSources } from './offer-sources';
import { resolveTrial } from './trial';

const library = { rules: new Map(), controls: new Map(), frameworks: new Map(), ownRules: new Map() };
const rulesets = new Map(
  ['team', 'a'.repeat(40)].map((name) => [name, { description: '', rules: [], disable: [] }]),
);
const live = { slug: 'acme', library, baseline: null, rulesets, waivers: [] };

function sourcesFor(module, version, ruleset?) {
  const trial = { live, tried: live, request: { module, rules: [], disable: [], ruleset } };
  const { label, policy } = resolveTrial(trial, module.toLowerCase(), version);
  const spec = { module: parseAddress(module), version, host: `${label}.modules.example`, policy };
  return offerSources('https://modules.example:8443', { trial, label, spec });
}

it('puts a ruleset after the namespace or in the query, and escapes the version', () => {
  expect(sourcesFor('Acme/3-tier/aws', '1.0.0+build', 'team')).toEqual({
    registry: { source: 'acme.modules.example/acme--team/3-tier/aws', reason: null },
    url: {
      source: 'https://modules.example:8443/_/acme/acme/3-tier/aws?version=1.0.0%2Bbuild&ruleset=team',
      reason: null,
    },
  });
});

it('withholds the registry form when the clients would refuse its namespace as too long', () => {
  expect(sourcesFor(`${'n'.repeat(23)}/db/aws`, '1.0.0', 'a'.repeat(40))).toMatchObject({
    registry: { source: null, reason: expect.stringContaining('too long') },
    url: { reason: null },
  });
});

it('withholds a line whose namespace a download would read as another module with a ruleset', () => {
  expect(sourcesFor('my--team/db/aws', '1.0.0')).toMatchObject({
    registry: { source: null },
    url: { source: null },
  });
});
