import {
  isNamespace,
  type ModuleAddress,
  parseAddress,
  Refusal,
  type RefusalCode,
  shown,
} from '@forkless/model';
import { EXAMPLE_NAMESPACE } from '@forkless/upstream';

export interface UpstreamInput {
  readonly namespace: string;
  readonly url: string;
  /** Undefined keeps the stored one, and null clears it. */
  readonly credential?: string | null;
  /** The `name/provider` of a module that the upstream must have. */
  readonly module?: string;
}

/** A setting that can never work. */
export class UpstreamFault extends Refusal {
  constructor(
    readonly field: keyof UpstreamInput,
    message: string,
    code: RefusalCode = 'invalid_request',
  ) {
    super(code, message);
  }
}

const FIELDS: Partial<Record<RefusalCode, keyof UpstreamInput>> = {
  upstream_denied: 'credential',
  unknown_module: 'module',
};

/** Throws a refusal of the upstream as the fault of the field that it points to. */
export function blameField(error: unknown): never {
  if (!(error instanceof Refusal) || error.passing || error instanceof UpstreamFault) throw error;
  throw new UpstreamFault(FIELDS[error.code] ?? 'url', error.message, error.code);
}

export function normalize(input: UpstreamInput): UpstreamInput {
  const namespace = input.namespace.toLowerCase();
  const credential = input.credential && input.credential.trim();
  if (!isNamespace(namespace)) {
    throw new UpstreamFault(
      'namespace',
      `${shown(namespace)} is no namespace. Use up to 64 letters and digits, with - and _ inside.`,
    );
  }
  if (credential && !/^[ -~]+$/.test(credential)) {
    throw new UpstreamFault(
      'credential',
      'The credential must be a token or user:password, in ASCII and on one line.',
    );
  }
  return { ...input, namespace, url: input.url.trim(), credential };
}

export function checkNewNamespace(namespace: string): void {
  if (namespace.includes('--')) {
    throw new UpstreamFault(
      'namespace',
      'In a source, what follows two hyphens names a ruleset, so no source could reach this namespace. Use single hyphens.',
    );
  }
  if (namespace === EXAMPLE_NAMESPACE) {
    throw new UpstreamFault(
      'namespace',
      'This namespace is for the module that comes with Forkless. Choose another.',
    );
  }
}

/** With or without its namespace. */
export function moduleIn(namespace: string, module: string): ModuleAddress {
  const parts = module.split('/');
  if (parts.length === 3 && parts[0]?.toLowerCase() === namespace) parts.shift();
  try {
    return parseAddress([namespace, ...parts].join('/'));
  } catch {
    throw new UpstreamFault('module', `Write name/provider of a module in ${namespace}, such as vpc/aws.`);
  }
}
