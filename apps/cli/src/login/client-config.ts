// Which files hold each client's CLI configuration, and where a login can go without hiding any of them.
import {
  accessSync,
  constants,
  existsSync,
  readdirSync,
  readFileSync,
  realpathSync,
  statSync,
} from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';

export type Client = 'terraform' | 'tofu';

export interface ConfigPlan {
  /** By client, the file that gets the login. Terraform has none where OpenTofu would pay for it. */
  readonly files: { readonly terraform?: string; readonly tofu: string };
  /** Why Terraform has none, and the cure. */
  readonly obstacle?: string;
}

const DROP_IN = 'forkless.tfrc';
const windows = process.platform === 'win32';

const appData = (): string => process.env['APPDATA'] ?? homedir();
const homeFile = (client: Client): string =>
  windows ? join(appData(), `${client}.rc`) : join(homedir(), `.${client}rc`);
const sharedFolder = (): string =>
  windows ? join(appData(), 'terraform.d') : join(homedir(), '.terraform.d');

function xdgFolder(): string | undefined {
  const base = process.env['XDG_CONFIG_HOME'];
  return base && !windows ? resolve(base, 'opentofu') : undefined;
}

/** When one of these names a file, the clients read no other. */
function onlyFile(): string | undefined {
  const only = process.env['TF_CLI_CONFIG_FILE'] || process.env['TERRAFORM_CONFIG'];
  return only && resolve(only);
}

/** OpenTofu reads only the first that exists. */
function mainFile(client: Client): string | undefined {
  const xdg = xdgFolder();
  const openTofu = [homeFile('tofu'), homeFile('terraform'), ...(xdg ? [join(xdg, 'tofurc')] : [])];
  return (client === 'tofu' ? openTofu : [homeFile('terraform')]).find((file) => existsSync(file));
}

/** OpenTofu reads its own only while the shared one does not exist. */
const dropInFolder = (client: Client): string =>
  (client === 'tofu' && !existsSync(sharedFolder()) && xdgFolder()) || sharedFolder();

function dropIns(client: Client): string[] {
  const folder = dropInFolder(client);
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  const names = readdirSync(folder).filter((name) => /\.tfrc(\.json)?$/.test(name));
  return names.sort().map((name) => join(folder, name));
}

/** The files that a client reads, in its order: a later one wins. */
export function filesReadBy(client: Client): string[] {
  const only = onlyFile();
  return (only ? [only] : [mainFile(client), ...dropIns(client)]).filter(
    (file): file is string =>
      file !== undefined && statSync(file, { throwIfNoEntry: false })?.isFile() === true,
  );
}

/** `isLeaving` names the files that go with an earlier login. */
export function planConfig(isLeaving: (file: string) => boolean): ConfigPlan {
  const only = onlyFile();
  const [shared, folder] = [sharedFolder(), dropInFolder('tofu')];
  if (only || folder === shared || dropIns('tofu').every(isLeaving)) {
    const file = only || join(shared, DROP_IN);
    return { files: { terraform: file, tofu: file } };
  }
  // Making the shared folder would hide OpenTofu's, which leaves Terraform's main file.
  const [terraform, tofu] = [homeFile('terraform'), join(folder, DROP_IN)];
  const cause = whyNotMainFile(terraform, join(folder, 'tofurc'));
  if (!cause) return { files: { terraform, tofu } };
  const obstacle =
    `Terraform does not read ${folder}. Making ${shared} would hide that folder's settings from OpenTofu, and ${cause}. ` +
    `To let both clients read that folder, make ${shared} a link to it with \`ln -s\`.`;
  return { files: { tofu }, obstacle };
}

function whyNotMainFile(file: string, tofurc: string): string | undefined {
  if (!existsSync(file))
    return mainFile('tofu') === tofurc ? `making ${file} would hide ${tofurc}` : undefined;
  if (readFileSync(file, 'utf8').trimStart().startsWith('{')) return `${file} is JSON`;
  try {
    accessSync(dirname(realpathSync(file)), constants.W_OK);
    return undefined;
  } catch {
    return `${file} cannot be written`;
  }
}

/** Every file that a login may have gone to, for when its record is lost. */
export function possibleConfigFiles(): string[] {
  const [only, xdg] = [onlyFile(), xdgFolder()];
  if (only) return [only];
  return [join(sharedFolder(), DROP_IN), ...(xdg ? [join(xdg, DROP_IN), homeFile('terraform')] : [])];
}
