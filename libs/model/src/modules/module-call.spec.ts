import { findAttribute, findBlocks, literalValue, parse } from '@forkless/hcl';
import { moduleCall } from './module-call';

const address = 'acme/3-tier/aws';
const registry = {
  module: address,
  source: 'my-org.modules.example/acme--fixed/3-tier/aws',
  version: '1.0.0',
};
const sourceOf = (code) =>
  literalValue(findAttribute(findBlocks(parse(code).body, 'module')[0].body, 'source').value);

it('puts a submodule after the address, and before the query', () => {
  const submodule = 'modules/db';
  expect(sourceOf(moduleCall({ ...registry, submodule }))).toBe(`${registry.source}//modules/db`);
  expect(
    sourceOf(
      moduleCall({
        module: address,
        submodule,
        source: `https://modules.example/${address}?version=1.0.0&add_rules=a,b`,
      }),
    ),
  ).toBe(`https://modules.example/${address}//modules/db?version=1.0.0&add_rules=a,b`);
});

it("keeps a folder's name text, and gives the block a valid name", () => {
  const submodule = 'modules/"${var.x}%{if}$&';
  expect(sourceOf(moduleCall({ ...registry, submodule }))).toBe(`${registry.source}//${submodule}`);
  for (const none of [undefined, ''])
    expect(moduleCall({ ...registry, submodule: none })).toMatch(/^module "module_3_tier" \{/);
});
