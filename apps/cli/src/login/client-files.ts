import { existsSync, lstatSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { CliError } from '../errors';
import { readText, writeText } from '../files/text-file';
import { type Place, withoutSection, withSection } from './managed-section';

const windows = process.platform === 'win32';

export const netrcFile = (): string =>
  resolve(process.env['NETRC'] || join(homedir(), windows ? '_netrc' : '.netrc'));

/** Edits to the clients' files. All are worked out before any is written, so a bad file stops them all. */
export class ClientFiles {
  private readonly texts = new Map<string, string>();

  remove(file: string, server: string): void {
    const text = this.read(file);
    const rest = withoutSection(text, server, file);
    if (rest !== text) this.texts.set(file, rest);
  }

  add(file: string, server: string, body: readonly string[], place: Place): void {
    const rest = withoutSection(this.read(file), server, file);
    if (rest.trimStart().startsWith('{')) {
      throw new CliError(
        `${file} is JSON, and \`forkless login\` writes HCL. Unset TF_CLI_CONFIG_FILE, or point it at an HCL file.`,
      );
    }
    this.texts.set(file, withSection(rest, server, body, place));
  }

  isEmptied(file: string): boolean {
    return this.texts.get(file) === '';
  }

  /** The files that `write` will make, and their folders. */
  missing(): string[] {
    return [...this.texts.keys()]
      .flatMap((file) => [file, dirname(file)])
      .filter((path) => !existsSync(path));
  }

  /**
   * Gives the files that changed. Of those left empty, and their folders, it deletes the ones that a login `made`,
   * and no others: that one exists at all decides what else OpenTofu reads.
   */
  write(made: readonly string[]): string[] {
    const isOurs = (path: string): boolean => made.includes(path) && !lstatSync(path).isSymbolicLink();
    for (const [file, text] of this.texts) {
      if (text === '' && isOurs(file)) rmSync(file);
      else writeText(file, text, 0o600);
    }
    for (const folder of new Set([...this.texts.keys()].map((file) => dirname(file))))
      if (isOurs(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
    return [...this.texts.keys()];
  }

  private read(file: string): string {
    return this.texts.get(file) ?? (existsSync(file) ? readText(file) : '');
  }
}
