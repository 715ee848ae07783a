import { type ModuleAddress, Refusal, spelled } from '@forkless/model';

export const unknownModule = (address: ModuleAddress): Refusal =>
  new Refusal(
    'unknown_module',
    `The upstream has no module ${spelled(address)}. Check its spelling; a private module needs an upstream with a credential for its namespace.`,
  );

export class Unavailable extends Refusal {
  constructor(
    readonly what: string,
    cause?: unknown,
  ) {
    super(
      'upstream_unavailable',
      `The upstream is unavailable (${what}), and Forkless has no copy of what you asked for. Try again shortly.`,
      { cause },
    );
  }
}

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
