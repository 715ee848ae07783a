import fc from 'fast-check';
import { decodeExtract, encodeExtract, type SchemaBody } from './extract-format';
import { providerSchemas } from './provider-schemas';

const attribute = (type: string, writable = true) => ({ kind: 'attribute', type, writable });

describe('providerSchemas', () => {
  it.each([
    ['aws_s3_bucket', 'tags', attribute('map')],
    ['aws_s3_bucket', 'arn', attribute('primitive', false)],
    ['aws_eks_node_group', 'cluster_name', { required: true }],
    ['aws_eks_node_group', 'instance_types', attribute('list')],
    ['aws_eks_node_group', 'scaling_config', { kind: 'block', nesting: 'list', maxItems: 1 }],
    ['aws_dynamodb_table', 'replica', { kind: 'block', nesting: 'set' }],
    ['google_compute_instance', 'tags', attribute('set')],
    ['azurerm_storage_account', 'timeouts', { kind: 'block', nesting: 'single' }],
    ['kubernetes_deployment_v1', 'spec', { children: { replicas: attribute('primitive') } }],
  ])('knows %s.%s', (type, name, node) => {
    expect(providerSchemas().resource(type)?.[name]).toMatchObject(node);
  });

  it.each(['tags', 'constructor'])('has no %s on an Auto Scaling group', (name) => {
    expect(providerSchemas().resource('aws_autoscaling_group')![name]).toBeUndefined();
  });

  it.each(['aws_nothing', 'helm_release', 'aws', '', '__proto__'])('does not know the type "%s"', (type) => {
    expect(providerSchemas().resource(type)).toBeUndefined();
  });
});

describe('the extract format', () => {
  it('gives back any schema that it was given', () => {
    const { body } = fc.letrec((tie) => ({
      body: fc.dictionary(fc.stringMatching(/^[a-z][a-z0-9_]{0,3}$/), tie('node'), { maxKeys: 3 }),
      node: fc.oneof(
        { maxDepth: 3 },
        fc
          .record({
            kind: fc.constant('attribute'),
            type: fc.constantFrom('primitive', 'map', 'list', 'set', 'object'),
            writable: fc.boolean(),
            required: fc.boolean(),
          })
          .filter(({ writable, required }) => writable || !required),
        fc.record({
          kind: fc.constant('block'),
          nesting: fc.constantFrom('single', 'list', 'set', 'map'),
          maxItems: fc.constantFrom(1, undefined),
          children: tie('body'),
        }),
      ),
    }));
    const roundTrip = fc.property(body, body, (a, b) => {
      const lookUp = decodeExtract(encodeExtract('1.0.0', { a, b } as Record<string, SchemaBody>));
      expect([lookUp('a'), lookUp('b')]).toEqual([a, b]);
    });
    fc.assert(roundTrip, { seed: 7 });
  });
});
