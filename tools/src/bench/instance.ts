import { builtInRules } from '@forkless/catalog';
import { enforceBaseline, putBaselineDraft } from '@forkless/contracts';
import { findConflicts } from '@forkless/engine';
import { type Forkless, startForkless } from '@forkless/testing';
import { largestRuleSet } from '../corpus/largest-rule-set';
import type { Subject } from './subject';

export interface Instance {
  readonly forkless: Forkless;
  readonly token: string;
  readonly headers: Record<string, string>;
  readonly versionsUrl: string;
  readonly downloadUrl: string;
  /** A URL-form source under a set of rules that has not been built yet. */
  newSource(): string;
}

const SIZE_RULE = 'eks_node_group_set_desired_size';

/** The embedded default, with a Baseline Enforced and the subject built under it. */
export async function startInstance(subject: Subject): Promise<Instance> {
  const forkless = await startForkless({
    env: { FORKLESS_UPSTREAM: subject.upstreamUrl, FORKLESS_REQUESTS_PER_MINUTE: '1000000000' },
  });
  const { token, api } = await forkless.createOrg('acme');
  const params = { org: 'acme' };
  await api(putBaselineDraft, { params, body: { rules: [{ rule: SIZE_RULE }] } });
  await api(enforceBaseline, { params, body: {} });

  const baseline = builtInRules().get(SIZE_RULE);
  const extraRules = largestRuleSet()
    .filter((use) => baseline && use.definition.id !== SIZE_RULE && !use.params)
    .filter((use) => baseline && findConflicts([use, { definition: baseline }]).length === 0)
    .map(({ definition }) => definition.id);
  let sets = 0;
  const modules = `${forkless.url}/v1/modules/${subject.module}`;
  const instance: Instance = {
    forkless,
    token,
    headers: { authorization: `Bearer ${token}` },
    versionsUrl: `${modules}/versions`,
    downloadUrl: `${modules}/${subject.version}/download`,
    newSource() {
      const bits = ++sets;
      const rules = extraRules.filter((_, index) => Math.floor(bits / 2 ** index) % 2 === 1);
      return `${forkless.url}/${subject.module}?version=${subject.version}&add_rules=${rules.join(',')}`;
    },
  };
  await fetchArchive(instance, instance.downloadUrl);
  return instance;
}

export async function fetchArchive({ headers }: Instance, url: string): Promise<Buffer> {
  const answer = await fetch(url, { headers });
  const location = answer.headers.get('x-terraform-get') ?? '';
  const body = await answer.text();
  if (!URL.canParse(location)) throw new Error(`${url} answered ${answer.status}: ${location} ${body}`);
  const archive = await fetch(location);
  if (!archive.ok) throw new Error(`The archive of ${url} answered ${archive.status}.`);
  return Buffer.from(await archive.arrayBuffer());
}
