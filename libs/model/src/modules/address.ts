import { addressIn, isAddress, type ModuleAddress, spelled } from '@forkless/module-source';
import { Refusal, shown } from '../refusal';

export {
  isNamespace,
  isPublicRegistry,
  type ModuleAddress,
  moduleId,
  spelled,
} from '@forkless/module-source';

const invalidAddress = (text: string): Refusal =>
  new Refusal(
    'invalid_request',
    `${shown(text)} is no module address. Write namespace/name/provider, each of at most 64 letters and digits; the first two may have - and _ inside.`,
  );

/** Holds an address to Terraform's grammar, and keeps its spelling. */
export function checkAddress({ namespace, name, provider }: ModuleAddress): ModuleAddress {
  const address = { namespace, name, provider };
  if (!isAddress(address)) throw invalidAddress(spelled(address));
  return address;
}

export function parseAddress(text: string): ModuleAddress {
  const address = addressIn(text);
  if (!address) throw invalidAddress(text);
  return address;
}
