import { type Actor, audit } from '@forkless/accounts';
import { SigningKeys } from '@forkless/keys';
import type { Result } from '../program/result';
import { withDatabase } from './with-database';

const actor: Actor = { type: 'operator', id: null, name: 'forkless admin' };

export const rotateKey = (force: boolean): Promise<Result> =>
  withDatabase(async (db, settings) => {
    const keys = new SigningKeys(settings, db);
    // Opening the present key proves that this command has the server's secret, with which it seals the next.
    if (!force) await keys.signer();
    const kid = await keys.rotate((tx, newKid) => audit(tx, { actor }, 'signing_key.rotate', newKid));
    return {
      json: { kid },
      text: `New builds are signed with the key ${kid}. Earlier keys stay published, so installed modules still verify.\nWhoever verifies offline needs ${settings.publicUrl}/.well-known/jwks.json again.`,
    };
  });
