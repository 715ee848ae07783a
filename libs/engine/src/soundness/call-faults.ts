import { findAttribute, findBlocks, sourceOf } from '@forkless/hcl';
import type { ModuleDir } from '../module/module-dir';
import type { DeclaredBlock } from '../module/declared-block';
import { hasPath } from '../operations/read-path';
import { childValue } from '../operations/site';
import type { Fault } from './fault';

const REPETITION = ['count', 'for_each', 'depends_on'];
const META = new Set([...REPETITION, 'source', 'version', 'providers']);

export const missingCallee = (dir: string): Fault => ({
  subject: 'source',
  why: `it would call ${dir}, which the package does not hold. Add that module's files with "write", or change the call`,
});

const argumentsOf = (call: DeclaredBlock): string[] =>
  call.layers.flatMap(({ block }) => block.body.attributes.map(({ name }) => name));

export const inputsPassedBy = (call: DeclaredBlock): string[] =>
  argumentsOf(call).filter((name) => !META.has(name));

/** Where a `module` block and the module of this package that it calls do not fit. */
export function callFaults(call: DeclaredBlock, called: ModuleDir): Fault[] {
  const { dir } = called;
  const given = argumentsOf(call);
  const unknown = inputsPassedBy(call).filter((name) => !called.find(`var.${name}`));
  const missing = called
    .ofKind('variable')
    .filter((variable) => !given.includes(variable.name) && !hasPath(variable, ['default']));
  const passed = passedProviders(call);
  const configures = called
    .ofKind('provider')
    .filter(({ base }) => base.block.body.items.some((item) => !('name' in item && item.name === 'alias')));
  const repeated = configures.length > 0 ? REPETITION.filter((name) => given.includes(name)) : [];
  return [
    ...unknown.map((name) => ({
      subject: `var.${name}`,
      why: `it would pass "${name}", which ${dir} does not take. Change the call too`,
    })),
    ...missing.map(({ address, name }) => ({
      subject: address,
      why: `it would not pass "${name}", which ${dir} requires. Give that a default, or change the call too`,
    })),
    ...neededAliases(called)
      .filter((alias) => !passed.includes(alias))
      .map((alias) => ({
        subject: `provider.${alias}`,
        why: `it would not pass the provider ${alias}, which ${dir} needs. Set its "providers" too, or leave that directory out with "dir"`,
      })),
    ...repeated.map((name) => ({
      subject: name,
      why: `it cannot have ${name}, since ${dir} configures a provider. Remove that provider block too`,
    })),
    ...(given.includes('version')
      ? [{ subject: 'version', why: 'a call to a local path takes no version. Narrow the match' }]
      : []),
  ];
}

function passedProviders(call: DeclaredBlock): string[] {
  const { doc, block } = call.layerFor('providers');
  const providers = findAttribute(block.body, 'providers')?.value;
  return providers?.kind === 'object'
    ? providers.items.map(({ key }) => sourceOf(doc, key).replace(/[()"]/g, ''))
    : [];
}

function neededAliases(module: ModuleDir): string[] {
  return (module.find('terraform')?.layers ?? []).flatMap(({ doc, block }) =>
    findBlocks(block.body, 'required_providers')
      .flatMap(({ body }) => body.attributes.map(({ value }) => childValue(value, 'configuration_aliases')))
      .flatMap((list) => (list?.kind === 'tuple' ? list.items.map((item) => sourceOf(doc, item)) : [])),
  );
}
