import { checkedPaths, type ProviderSchemas, type SchemaNode } from '@forkless/engine';
import { once } from '../once';
import { providerSchemas } from '../provider-schemas/provider-schemas';
import { builtInControls } from './built-in-controls';

const ANYTHING: SchemaNode = { kind: 'attribute', type: 'object', writable: true };

/** The providers' schemas, with the arguments that only an older provider has and a built-in control reads. */
export const controlSchemas = once((): ProviderSchemas => {
  const schemas = providerSchemas();
  const read = [...builtInControls().values()].flatMap(checkedPaths);
  const namesOn = (type: string) =>
    read.flatMap(({ resource, path }) => (resource === type && path[0]) || []);
  return {
    ...schemas,
    resource(type) {
      const body = schemas.resource(type);
      return body && { ...Object.fromEntries(namesOn(type).map((name) => [name, ANYTHING])), ...body };
    },
  };
});
