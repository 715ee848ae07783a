import { HclSyntaxError } from '@forkless/hcl';
import { call, object, toCode, tuple, variable, type Code } from '../../controls/code/code';
import { parseCode } from '../../controls/code/from-syntax';
import type { ArgumentScope, Group } from '../../controls/compile/scope';
import type { ProviderSchemas, SchemaNode } from '../../model/provider-schemas';
import { REFERRING } from '../evaluate/functions';
import { remembered } from '../maps';
import type { ConfiguredModule } from '../read/configuration';
import { isJsonList, isJsonObject, own } from '../read/json';
import type { SchemaBody } from '../values/planned-body';
import type { ModuleCode } from './module-code';

/** No loop binds this name, so its value is unknown. */
const UNTOLD = variable('(untold)');

function constant(json: unknown): Code {
  if (isJsonList(json)) return tuple(json.map(constant));
  if (isJsonObject(json)) return object(Object.entries(json).map(([key, value]) => [key, constant(value)]));
  return toCode((json ?? null) as string | number | boolean | null);
}

export function referencesOf(expression: unknown): string[] {
  const listed = own(expression, 'references');
  return isJsonList(listed) ? listed.filter((reference) => typeof reference === 'string') : [];
}

function referenceCode(text: string): Code {
  try {
    return parseCode(text);
  } catch (error) {
    if (error instanceof HclSyntaxError) return UNTOLD;
    throw error;
  }
}

function codeOf(expression: unknown): Code {
  const value = own(expression, 'constant_value');
  if (value !== undefined) return constant(value);
  // Each reference is followed by its shorter forms.
  const whole = referencesOf(expression).filter(
    (text, i, all) => !['.', '['].some((next) => all[i - 1]?.startsWith(text + next)),
  );
  return whole.length > 0 ? call(REFERRING, ...[...new Set(whole)].map(referenceCode)) : UNTOLD;
}

/** A `dynamic` block can set neither of these, so the configuration shows whether they are set. */
export const isPlainArgument = (node: SchemaNode | undefined): boolean =>
  node?.kind === 'attribute' && (node.type === 'primitive' || node.type === 'map');

const ANY_MORE: Group = {
  wrappers: [{ guard: UNTOLD }],
  scope: { argument: () => UNTOLD, nested: () => [] },
};

function blockScope(expressions: unknown, schema: SchemaBody | undefined): ArgumentScope {
  const nodeOf = (name: string) => (schema && Object.hasOwn(schema, name) ? schema[name] : undefined);
  return {
    argument(name) {
      const expression = own(expressions, name);
      return expression === undefined || isJsonList(expression) || nodeOf(name)?.kind === 'block'
        ? undefined
        : codeOf(expression);
    },
    nested(name) {
      const node = nodeOf(name);
      if (isPlainArgument(node)) return [];
      const blocks = [own(expressions, name) ?? []].flat();
      const children = node?.kind === 'block' ? node.children : undefined;
      return [...blocks.map((block) => ({ wrappers: [], scope: blockScope(block, children) })), ANY_MORE];
    },
  };
}

/** A module's code as far as the plan's `configuration` tells it. */
export function configuredCode(
  module: ConfiguredModule | undefined,
  schemas: ProviderSchemas,
  lack: ModuleCode['lack'],
): ModuleCode {
  function scopeOf(address: string): ArgumentScope | undefined {
    const [kind, name = ''] = address.split('.');
    if (kind === 'output')
      return blockScope({ value: own(own(module?.outputs, name), 'expression') ?? {} }, undefined);
    const block = module?.blocks.get(address);
    if (!block) return undefined;
    const scope = blockScope(
      block.expressions,
      block.mode === 'managed' ? schemas.resource(kind ?? '') : undefined,
    );
    const meta = (part: string) => own(block, `${part}_expression`);
    return {
      argument: (part) =>
        part === 'count' || part === 'for_each'
          ? meta(part)
            ? codeOf(meta(part))
            : undefined
          : scope.argument(part),
      nested: (part) => (kind === 'module' ? [] : scope.nested(part)),
    };
  }
  const scopes = new Map<string, ArgumentScope | undefined>();
  return {
    lack,
    scope: (address) => remembered(scopes, address, () => scopeOf(address)),
    local: () => UNTOLD,
    outputs: () => (isJsonObject(module?.outputs) ? Object.keys(module.outputs) : []),
  };
}
