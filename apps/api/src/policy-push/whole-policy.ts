import type { WholePolicy } from '@forkless/contracts';
import type { Prisma } from '@forkless/db';
import { rulesetContentSchema } from '@forkless/model';
import { readDraft } from '../baselines/draft';
import { yamlOf } from '../own-rules/definition-rows';
import { etagOf } from '../policy/if-match';

/** All that a folder holds. Its tag covers just that, so neither a waiver nor an Enforce gets in a push's way. */
export async function readWholePolicy(
  tx: Prisma.TransactionClient,
  organizationId: string,
): Promise<WholePolicy> {
  const where = { organizationId };
  const own = await tx.organizationRule.findMany({ where, orderBy: { ruleId: 'asc' } });
  const rulesets = await tx.ruleset.findMany({ where, orderBy: { name: 'asc' } });
  const textsOf = (wanted: 'rule' | 'control') =>
    own.filter(({ kind }) => kind === wanted).map((row) => ({ id: row.ruleId, yaml: yamlOf(row) }));
  const policy = {
    baseline: (await readDraft(tx, organizationId)).config,
    rules: textsOf('rule'),
    controls: textsOf('control'),
    rulesets: rulesets.map(({ name, content }) => ({
      id: name,
      content: rulesetContentSchema.parse(content),
    })),
  };
  return { etag: etagOf(policy), ...policy };
}
