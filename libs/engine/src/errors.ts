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
