import type { Dirent } from 'node:fs';
import { basename } from 'node:path';
import { isConfigFile } from '@forkless/engine/reader';
import { walk } from '../files/walk';

export const TERRAGRUNT_FILE = 'terragrunt.hcl';

/** A call, by its file from the command's folder. */
export interface Place {
  readonly file: string;
  readonly line: number;
  readonly name: string;
}

/** Why a source stays. */
export interface Why {
  /** A clause. */
  readonly reason: string;
  /** Whole sentences. */
  readonly cure?: string;
}

export type LeftSource = Place & Why;

export const isTerragruntFile = (path: string): boolean => basename(path) === TERRAGRUNT_FILE;

/** Terragrunt names a unit's module in its `terraform` block. */
export const callBlockIn = (path: string): string => (isTerragruntFile(path) ? 'terraform' : 'module');

/** The files below `dir` that can hold a source. Dot-folders hold installed copies: .terraform, .terragrunt-cache, .git. */
export const sourceFiles = (dir: string): [string, Dirent][] =>
  [...walk(dir, ({ name }) => name.startsWith('.') || name === 'node_modules')].filter(
    ([path]) => isConfigFile(path) || isTerragruntFile(path),
  );
