const NAME = /^[0-9a-z](?:[0-9a-z_-]{0,62}[0-9a-z])?$/i;
const PROVIDER = /^[0-9a-z]{1,64}$/i;

/** As the caller spelled it. Policy and caches see its lower-cased form. */
export interface ModuleAddress {
  readonly namespace: string;
  readonly name: string;
  readonly provider: string;
}

export const isNamespace = (text: string): boolean => NAME.test(text);

export const isAddress = ({ namespace, name, provider }: ModuleAddress): boolean =>
  NAME.test(namespace) && NAME.test(name) && PROVIDER.test(provider);

/** Undefined unless the text is `namespace/name/provider`. */
export function addressIn(text: string): ModuleAddress | undefined {
  const [namespace = '', name = '', provider = '', ...rest] = text.split('/');
  const address = { namespace, name, provider };
  return rest.length === 0 && isAddress(address) ? address : undefined;
}

export const spelled = ({ namespace, name, provider }: ModuleAddress): string =>
  `${namespace}/${name}/${provider}`;

/** The one form that policy, caches and records know a module by. */
export const moduleId = (address: ModuleAddress): string => spelled(address).toLowerCase();
