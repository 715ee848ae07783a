import { existsSync, lstatSync, readdirSync, rmSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { CliError } from '../errors';
import { readText, writeText } from '../files/text-file';
import { type Place, withoutSection, withSection } from './managed-section';

const windows = process.platform === 'win32';

/** When one of these names a file, the clients read no other. */
function onlyConfigFile(): string | undefined {
  const only = process.env['TF_CLI_CONFIG_FILE'] || process.env['TERRAFORM_CONFIG'];
  return only && resolve(only);
}

function configFolder(): string {
  const { XDG_CONFIG_HOME, APPDATA = homedir() } = process.env;
  const shared = windows ? join(APPDATA, 'terraform.d') : join(homedir(), '.terraform.d');
  // Making the shared folder would stop OpenTofu from reading its own.
  const openTofu = XDG_CONFIG_HOME && join(XDG_CONFIG_HOME, 'opentofu');
  return openTofu && existsSync(openTofu) && !existsSync(shared) ? openTofu : shared;
}

export const cliConfigFile = (): string => onlyConfigFile() || join(configFolder(), 'forkless.tfrc');

/** The files of the CLI configuration, in the order in which the clients read them: a later one wins. */
export function cliConfigFiles(): string[] {
  const only = onlyConfigFile();
  if (only) return [only];
  const main = ['terraform', 'tofu'].map((client) =>
    windows ? join(process.env['APPDATA'] ?? homedir(), `${client}.rc`) : join(homedir(), `.${client}rc`),
  );
  const folder = configFolder();
  const dropIns = readdirSync(folder).filter((name) => /\.tfrc(\.json)?$/.test(name));
  return [...main, ...dropIns.sort().map((name) => join(folder, name))].filter((file) =>
    statSync(file, { throwIfNoEntry: false })?.isFile(),
  );
}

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

  /** Gives the files that changed. */
  write(): string[] {
    for (const [file, text] of this.texts) {
      if (text === '' && !lstatSync(file).isSymbolicLink()) rmSync(file);
      else writeText(file, text, 0o600);
    }
    return [...this.texts.keys()];
  }

  private read(file: string): string {
    return this.texts.get(file) ?? (existsSync(file) ? readText(file) : '');
  }
}
