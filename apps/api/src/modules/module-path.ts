import { checkAddress, type ModuleAddress } from '@forkless/model';

export type ModulePath = Record<'ns' | 'name' | 'provider', string>;
export type VersionPath = ModulePath & { readonly version: string };

export const addressIn = ({ ns, name, provider }: ModulePath): ModuleAddress =>
  checkAddress({ namespace: ns, name, provider });
