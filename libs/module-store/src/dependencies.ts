import type { Database } from '@forkless/db';
import type { Logger } from '@forkless/service';
import type { Settings } from '@forkless/settings';

export interface Dependencies {
  readonly settings: Settings;
  readonly db: Database;
  readonly logger: Logger;
}

/** An organization's id, or null for the public. */
export type TenantId = string | null;
