import { constantOf } from '../../controls/code/code';
import { addressesIn } from '../../controls/code/references';
import type { ArgumentScope } from '../../controls/compile/scope';
import type { ModuleView } from '../../controls/module-view';
import type { ConfiguredModule } from '../read/configuration';
import { isJsonList, isJsonObject, own } from '../read/json';
import { referencesOf } from './configured-code';

const META_ARGUMENTS = new Set([
  'count',
  'for_each',
  'provider',
  'providers',
  'depends_on',
  'source',
  'version',
]);

/** Whether the source is still what was planned, as far as the plan's `configuration` shows. */
export function matchesPlan(view: ModuleView, { blocks, outputs }: ConfiguredModule): boolean {
  const declared = ['resource', 'module'].flatMap((kind) => view.module.ofKind(kind));
  const isPlanned = declared.every(({ address, layers }) => {
    const block = blocks.get(address);
    const names = layers.flatMap((layer) => layer.block.body.attributes.map(({ name }) => name));
    // Without a provider's schema, a client leaves a block's expressions out. In JSON, a block looks like an argument.
    return (
      block &&
      (!block.expressions ||
        names.every(
          (name) =>
            META_ARGUMENTS.has(name) ||
            own(block.expressions, name) !== undefined ||
            layers.some(({ file }) => file.endsWith('.json')),
        ))
    );
  });
  return (
    isPlanned &&
    // A data source may stand within a `check` block.
    [...blocks].every(
      ([address, { mode, expressions }]) =>
        (mode === 'data' && !view.scope(address)) || hasExpressions(view.scope(address), expressions),
    ) &&
    Object.entries(isJsonObject(outputs) ? outputs : {}).every(([name, output]) =>
      hasExpressions(view.scope(`output.${name}`), { value: own(output, 'expression') }),
    )
  );
}

function hasExpressions(scope: ArgumentScope | undefined, expressions: unknown): boolean {
  if (!scope) return false;
  return Object.entries(isJsonObject(expressions) ? expressions : {}).every(([name, expression]) => {
    const code = scope.argument(name);
    if (!code) {
      const blocks = scope.nested(name);
      const fixed = blocks.filter(({ wrappers }) => wrappers.length === 0);
      if (!isJsonList(expression)) return blocks.length > 0;
      return (
        fixed.length === expression.length &&
        fixed.every((block, i) => hasExpressions(block.scope, expression[i]))
      );
    }
    if (isJsonList(expression)) return true;
    const [planned, written] = [own(expression, 'constant_value'), constantOf(code)];
    if (planned !== undefined && typeof written !== 'string' && written !== undefined)
      return planned === written;
    if (typeof planned === 'string' && typeof written === 'string')
      return squeezed(planned) === squeezed(written);
    const referred = new Set(referencesOf(expression).map(addressOf));
    const used = addressesIn(code);
    return referred.size === used.length && used.every((address) => referred.has(address));
  });
}

/** Git may have changed the ends of lines, and a client normalizes Unicode. */
const squeezed = (text: string): string => text.normalize().replace(/\s/g, '');

const addressOf = (reference: string): string =>
  /^(?:(?:data|ephemeral)\.)?[^.[]+\.[^.[]+/.exec(reference)?.[0] ?? reference;
