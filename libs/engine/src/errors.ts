import type { HclSyntaxError } from '@forkless/hcl';

/** A file of the package cannot be read as Terraform code. */
export class PackageError extends Error {
  override readonly name = 'PackageError';
  readonly file: string;
  readonly line: number;
  readonly column: number;

  constructor(readonly fault: HclSyntaxError) {
    super(`${fault.message}. Correct the file, or use a version of the module in which it parses.`);
    this.file = fault.file;
    this.line = fault.line;
    this.column = fault.column;
  }
}

/** An edit cannot be made safely. The message gives the cause and the cure. */
export class EditError extends Error {
  override readonly name = 'EditError';
}

/** An edit's result is larger than a limit. Trying it again would only cost more. */
export class SizeError extends EditError {}

/** A `fileset` cannot be made to leave out the files that Forkless adds. */
export class ListingError extends Error {
  override readonly name = 'ListingError';

  constructor(file: string) {
    super(
      `a fileset in ${file} may list files that Forkless adds, and its block is too large or deep to filter it`,
    );
  }
}

/** The paths in a block cannot be pointed at another place. */
export class PathError extends Error {
  override readonly name = 'PathError';

  constructor(file: string) {
    super(`a block in ${file} is too large or deep for its paths to be rewritten`);
  }
}
