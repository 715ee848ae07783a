import type { Upstream } from '@forkless/upstream';

/** Where a tenant's module comes from. Everything cached is kept under `id`, which keeps tenants apart. */
export interface Source {
  readonly id: string;
  /** Changes when the source is edited. */
  readonly revision: number;
  readonly isPrivate: boolean;
  /** The versions of a published module, newest first. It needs neither a stored list nor pins. */
  readonly published?: readonly string[];
  open(): Upstream;
}
