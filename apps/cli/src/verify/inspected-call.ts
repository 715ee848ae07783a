import type { Manifest } from '@forkless/model';
import type { Finding } from './findings';
import type { InstalledCall } from './installed-calls';

export interface Exceptions {
  /** Globs on added files that a plan writes. */
  readonly ignore?: readonly string[];
  /** Globs on sources that need not be from Forkless. */
  readonly allow?: readonly string[];
  readonly requireBlocking?: boolean;
}

export interface InspectedCall {
  readonly call: InstalledCall;
  readonly findings: Finding[];
  /** What was let pass unchecked. */
  readonly notes: string[];
  /** Of deprecated versions. They fail nothing. */
  readonly warnings?: string[];
  /** Absent unless it could be read and, given keys, its signature holds. */
  readonly manifest?: Manifest;
  readonly manifestDigest?: string;
  /** The manifest that holds its files' hashes: its own or, for a pinned call, that of a package above. */
  readonly vouchedBy?: Manifest;
  /** For a pinned call: that manifest's name for the module, and its folder in what the client fetched. */
  readonly pinnedAs?: { readonly module: string; readonly folder: string };
}
