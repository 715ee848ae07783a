import { moduleId, parseAddress } from './address';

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
