import { type ModuleAddress, Refusal, spelled } from '@forkless/model';

const TERRAFORM_REGISTRY = 'registry.terraform.io';

/** Neither a user, a query nor a path on the server's disk. */
const shownPlace = ({ protocol, host, pathname }: URL): string =>
  protocol === 'file:'
    ? " in the server's folder of repositories"
    : ` at ${host}${pathname.replace(/\/$/, '')}`;

/** `place` is where it was looked for: a registry's origin, or a repository's URL. */
export function unknownModule(address: ModuleAddress, place?: URL): Refusal {
  const hint =
    place?.host === TERRAFORM_REGISTRY
      ? 'If it is private, an admin can'
      : `If it is private, or only ${TERRAFORM_REGISTRY} lists it, an admin can`;
  const example = place?.host === TERRAFORM_REGISTRY ? '' : `, such as https://${TERRAFORM_REGISTRY}`;
  return new Refusal(
    'unknown_module',
    `The upstream has no module ${spelled(address)}${place ? shownPlace(place) : ''}. ${hint} give the namespace ${address.namespace.toLowerCase()} an upstream of its own${example}, on the dashboard's Upstreams page. For a command that runs without a server, set FORKLESS_UPSTREAM instead. Otherwise, check the spelling.`,
  );
}

export const TRY_AGAIN = 'Try again shortly.';

export class Unavailable extends Refusal {
  constructor(
    readonly what: string,
    cause?: unknown,
    readonly cure = TRY_AGAIN,
  ) {
    super(
      'upstream_unavailable',
      `The upstream is unavailable (${what}), and Forkless has no copy of what you asked for. ${cure}`,
      { cause },
    );
  }
}

/** The host answered, with a status that has no meaning of its own here. */
export class BadStatus extends Unavailable {}

export const unavailable = (what: string, cause?: unknown): Refusal => new Unavailable(what, cause);

export const denied = (host: string): Refusal =>
  new Refusal(
    'upstream_denied',
    `The upstream at ${host} refused access. Ask an admin to check the upstream's credential.`,
  );

export class InvalidPackage extends Refusal {
  constructor(
    readonly problem: string,
    cause?: unknown,
  ) {
    super(
      'invalid_package',
      `The module's package cannot be used: ${problem}. Use another version, or ask the module's maintainer to fix it.`,
      { cause },
    );
  }
}

export const invalidPackage = (problem: string, cause?: unknown): Refusal =>
  new InvalidPackage(problem, cause);

export const hasCode = (error: unknown, code: Refusal['code']): boolean =>
  error instanceof Refusal && error.code === code;

/** For a request that was a guess. Hosts turn down an address that they lack with 400, 403 or 500 as well as 404. */
export function unlessTurnedDown(error: unknown): undefined {
  if (error instanceof BadStatus || hasCode(error, 'upstream_denied')) return undefined;
  throw error;
}
