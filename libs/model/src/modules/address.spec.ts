import { moduleId, parseAddress, parseRegistrySource } from './address';

test('an address keeps its spelling, and its id is lower-cased', () => {
  const address = parseAddress('Azure/aks/azurerm');
  expect(address.namespace).toBe('Azure');
  expect(moduleId(address)).toBe('azure/aks/azurerm');
});

test.each([
  'a/b',
  'a/b/c/d',
  '-a/b/c',
  'a/--upload-pack=x/c',
  'a/../c',
  'a/b/c-d',
  'a/b\n/c',
  'a/\u212Ams/c',
  `a/${'b'.repeat(65)}/c`,
])('%j is no address', (text) => expect(() => parseAddress(text)).toThrow('namespace/name/provider'));

test.each([
  ['acme/net/aws', null, '.'],
  ['acme/net/aws//modules/vpc/', null, 'modules/vpc'],
  ['Registry.Terraform.io/acme/net/aws//./x', 'registry.terraform.io', 'x'],
  ['example.com:8443/acme/net/aws', 'example.com:8443', '.'],
])('%s is a registry source', (source, host, subdir) => {
  expect(parseRegistrySource(source)).toEqual({ host, address: parseAddress('acme/net/aws'), subdir });
});

test.each([
  './a/b/c',
  '../a/b',
  'github.com/a/b',
  'github.com/a/b/c',
  'git::https://h.io/a/b',
  'git@h.io:a/b/c',
  'a/b/c//d?ref=1',
])('%s is no registry source', (source) => expect(parseRegistrySource(source)).toBeUndefined());
