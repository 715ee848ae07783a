import { exactVersion, shown } from '@forkless/model';
import { addressIn, moduleId } from '@forkless/module-source';
import { CliError, UsageError } from '../errors';

export function moduleNamed(typed: string) {
  const address = addressIn(typed.trim());
  if (!address) {
    throw new UsageError(
      `${shown(typed)} is no module address. Write NAMESPACE/NAME/PROVIDER without a host, such as acme/network/aws.`,
    );
  }
  return {
    module: moduleId(address),
    path: { ns: address.namespace, name: address.name, provider: address.provider },
  };
}

/** From `NAMESPACE/NAME/PROVIDER@VERSION`. */
export function releaseNamed(typed: string) {
  const [address = '', wanted = ''] = typed.split(/@(.*)/s);
  const { module, path } = moduleNamed(address);
  const version = exactVersion(wanted);
  if (!version) throw new UsageError(`Name one exact version, as in ${module}@1.2.3.`);
  return { module, version, path: { ...path, version } };
}

/** Throws an error again, but names the cause where an older server has no such route. */
export function unlessServerIsOlder(error: unknown): never {
  if (!(error instanceof CliError && error.message.includes('There is no such route'))) throw error;
  throw new CliError(
    'The server is an older Forkless, which cannot do this. Ask its operator to upgrade it.',
  );
}
