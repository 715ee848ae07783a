export { SigningKeys } from './signing-keys';
export { Vault } from './vault';
