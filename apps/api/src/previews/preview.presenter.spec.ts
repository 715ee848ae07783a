import { parseRuleFile } from '@forkless/catalog';
import { previewResultSchema } from '@forkless/contracts';
import { parseAddress } from '@forkless/model';
import { buildPackage, localPolicy } from '@forkless/pipeline';
import { presentPreview } from './preview.presenter';

it("gives an own rule's edit counts, and its warnings with their codes", async () => {
  const edits = [
    { match: { resource: 'aws_sqs_queue' }, set: { path: 'not_in_the_schema', value: '1' } },
    { match: { resource: 'aws_sns_topic' }, set: { path: 'name', value: '"a"' } },
  ];
  const definition = parseRuleFile(JSON.stringify({ id: 'ours', title: 'T', verbatim: true, edits }));
  const policy = localPolicy({ rules: [{ definition, definedBy: 'organization' }] });
  const spec = {
    module: parseAddress('acme/queue/aws'),
    version: '1.0.0',
    organization: null,
    host: null,
    controlsUrl: '',
    policy,
  };
  const files = new Map([
    ['main.tf', { content: Buffer.from('resource "aws_sqs_queue" "this" {\n}\n'), executable: false }],
  ]);
  const { report } = await buildPackage({
    ...spec,
    source: { files, date: '2024-01-01T00:00:00.000Z', commit: null },
  });

  const result = previewResultSchema.parse(
    presentPreview({ id: 'id', stage: 'done', error: null }, spec, report).result,
  );
  expect(result.outcomes.ours).toMatchObject({
    defined_by: 'organization',
    edits: [
      { edit: 1, matches: 1, changes: 1 },
      { edit: 2, matches: 0, changes: 0 },
    ],
  });
  expect(result.warning_codes).toEqual(['rule_partly_applied', 'rule_code_doubtful']);
  expect(result.warnings).toEqual([
    expect.stringContaining('only in part'),
    expect.stringContaining('as written'),
  ]);
});
