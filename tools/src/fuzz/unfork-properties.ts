import assert from 'node:assert/strict';
import { parseRuleFile, providerSchemas } from '@forkless/catalog';
import { type PackageFiles, patchPackage } from '@forkless/engine';
import { fitOf, unfork } from '@forkless/unfork';
import fc from 'fast-check';
import { oracleDifferences } from '../corpus/forks/oracle-differences';
import { forks } from './forks';

const packageOf = (texts: Record<string, string>): PackageFiles =>
  new Map(
    Object.entries(texts).map(([path, text]) => [path, { content: Buffer.from(text), executable: false }]),
  );

export const unforkProperties = {
  'unfork and then patch give the fork, as HashiCorp reads it': fc.asyncProperty(forks, async (texts) => {
    const [upstream, fork] = [packageOf(texts.upstream), packageOf(texts.fork)];
    const { rule, unexpressed } = unfork({ id: 'fork', upstream, fork });
    assert.deepEqual(unexpressed, []);
    const rules = rule ? [{ definition: parseRuleFile(rule.text) }] : [];
    const patched = patchPackage({ files: upstream, rules, schemas: providerSchemas() });
    assert.ok(patched.ok);
    assert.deepEqual(await oracleDifferences(patched.files, fork, []), []);
    for (const use of rules) assert.equal(fitOf(use, fork).status, 'no_longer_needed');
  }),
  'a module that is only laid out otherwise needs no rule': fc.asyncProperty(forks, (texts) => {
    const { groups, unexpressed } = unfork({
      id: 'fork',
      upstream: packageOf(texts.upstream),
      fork: packageOf(texts.restyled),
    });
    return Promise.resolve(groups.length + unexpressed.length === 0);
  }),
};
