import { parseCallSource } from './call-source';

it.each([
  [
    'Acme.example.com/NS--fixed-size/eks/aws//modules/x',
    { hostname: 'acme.example.com', module: 'ns/eks/aws', ruleset: 'fixed-size', subdir: 'modules/x' },
  ],
  ['https://acme.example.com/ns/eks/aws?version=v1.2', { version: '1.2.0' }],
  ['registry.opentofu.org/ns/eks/aws', { hostname: null, subdir: '.' }],
  [
    'http://127.0.0.1:8080/_/soc2/ns/eks/aws//x?version=v1.2.3&add_rules=B,%20a&rules=b&disable=c',
    {
      label: 'soc2',
      module: 'ns/eks/aws',
      subdir: 'x',
      version: '1.2.3',
      addRules: ['a', 'b'],
      disable: ['c'],
    },
  ],
])('reads %s', (source, expected) => {
  expect(parseCallSource(source)).toMatchObject(expected);
});

it.each(['git::https://example.com/a/b/c', 'github.com/a/b', 'https://example.com/a.zip'])(
  'takes %s for no registry',
  (source) => {
    expect(parseCallSource(source)).toBeUndefined();
  },
);
