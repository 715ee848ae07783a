import type { Condition } from '@forkless/engine';

/** One of an ARN's partition, service, region and account. */
const FIELD = '[^:]*:';

/**
 * A wildcard in an id (`o-*`), in an ARN's account, or in the name of a bucket, whose ARN has no account.
 * Or an ARN that ends in one before it comes to the account.
 */
const ANY_OWNER = `^(arn:${FIELD.repeat(3)}:?)?[^:/]*[*?]|^arn:(${FIELD})?(${FIELD})?[^:]*[*]$`;

/** Some value of the argument fits what anyone can own. */
export const admitsAnyOwner = (path: string): Condition => ({ path, includes_wildcard: ANY_OWNER });

export const namesOwner = (path: string): Condition => ({
  all: [{ path, set: true }, { not: admitsAnyOwner(path) }],
});

/** Some value stands for every resource, or for all those of the service in a region or an account. */
export function coversAllResources(path: string, service?: string): Condition {
  const services = service ? `(${service}|[*])` : '[*]';
  const place = `(${FIELD}|${FIELD}${FIELD}${service === 'kms' ? '(key/)?' : ''})?`;
  return { path, includes_wildcard: `^(arn:(${FIELD}(${services}:${place})?)?)?[*]+$` };
}
