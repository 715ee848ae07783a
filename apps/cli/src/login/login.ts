import { text as readAll } from 'node:stream/consumers';
import { getInstance, listHosts } from '@forkless/contracts';
import { allPages, connectWith, identify } from '../api/connection';
import { serverUrl } from '../api/server-url';
import { CliError } from '../errors';
import type { Result } from '../program/result';
import { plainText } from '../terminal/style';
import { hint, lines } from '../terminal/text';
import { signInWithBrowser } from './browser-sign-in';
import { cliConfigFile, cliConfigFiles, ClientFiles, netrcFile } from './client-files';
import { type Access, cliConfigLines, needsHostBlocks, netrcLines } from './client-settings';
import { revoke } from './logout';
import { earlierClientLogins, rivalBlocks, rivalVariables } from './rivals';
import { savedLogins, saveLogins } from './saved-logins';

export interface LoginOptions {
  readonly token?: string;
  readonly mirror?: boolean;
  readonly hostBlocks?: boolean;
  readonly downloadOnly?: boolean;
  readonly browser: boolean;
}

export async function login(typedUrl: string, options: LoginOptions): Promise<Result> {
  const url = serverUrl(typedUrl);
  const mirror = options.mirror === true;
  const earlier = savedLogins();
  const otherMirror = earlier.find((other) => other.mirror && other.url !== url);
  if (mirror && otherMirror) {
    throw new CliError(
      `Mirror mode already leads to ${otherMirror.url}. Run \`forkless logout ${otherMirror.url}\` first.`,
    );
  }

  const given = (options.token === '-' ? await readAll(process.stdin) : options.token)?.trim();
  const scopes = options.downloadOnly ? ['download'] : ['download', 'read', 'policy:write'];
  const token = given ?? (await signInWithBrowser(url, scopes, options.browser));
  const { api, org } = await identify(connectWith(url, token));
  const [{ domain }, hosts] = await Promise.all([
    api(getInstance, {}),
    allPages((query) => api(listHosts, { params: { org }, query })),
  ]);

  // A host name can lead to one server only, so another server with this domain gives way.
  const replaced = earlier.filter((other) => other.url === url || other.domain === domain);
  const access: Access = { url, token, org, hosts };
  const hostBlocks = options.hostBlocks ?? needsHostBlocks(url, domain);
  const [configFile, netrc] = [cliConfigFile(), netrcFile()];
  const files = new ClientFiles();
  for (const old of replaced) for (const file of old.files) files.remove(file, old.url);
  const config = cliConfigLines(access, { hostBlocks, mirror });
  files.add(configFile, url, config, 'last');
  files.add(netrc, url, netrcLines(access), 'first');
  files.write();

  const summary = { url, organization: org, domain, mirror, files: [configFile, netrc] };
  const ownToken = given === undefined || replaced.some((old) => old.token === token && old.own_token);
  saveLogins([
    { ...summary, token, own_token: ownToken },
    ...earlier.filter((other) => !replaced.includes(other)),
  ]);
  for (const old of replaced) {
    if (old.url !== url) hint(`This replaces the login to ${old.url}, which has the same domain.`);
    if (old.token !== token) await revoke(old);
  }
  const written = config.join('\n');
  warnOfLimits(access, written);

  const blocks = rivalBlocks(written, configFile, cliConfigFiles());
  const variables = rivalVariables(written, process.env);
  const overrides = [
    ...blocks,
    ...variables.map((name) => `${name} is set, and wins over this login. Unset it.`),
  ];
  for (const override of overrides) hint(plainText(override));

  const urlFormBase = hostBlocks ? `${url}/_/${org}` : `https://${org}.${domain}`;
  return {
    json: { ...summary, hosts: hosts.map(({ hostname }) => hostname), overrides },
    text: lines(
      `Signed in to ${url} for ${org}. Wrote ${configFile} and ${netrc}.`,
      overrides.length > 0
        ? '\nAnother setting still wins over this login. Without it, Terraform and OpenTofu take both forms:'
        : '\nTerraform and OpenTofu now take both forms:',
      `  source = "${org}.${domain}/NAMESPACE/NAME/PROVIDER"`,
      `  source = "${urlFormBase}/NAMESPACE/NAME/PROVIDER?version=1.2.3"`,
      mirror && `\nMirror mode is on: sources in the public registry get the Baseline of ${org} too.`,
    ),
    // A variable lasts for one shell, and a pipeline may set it on purpose.
    failed: blocks.length > 0,
  };
}

function warnOfLimits({ url, token }: Access, written: string): void {
  for (const host of earlierClientLogins(written, cliConfigFiles())) {
    hint(
      `This login wins over \`terraform login ${host}\`, also if you run that again. \`forkless logout\` undoes it.`,
    );
  }
  if ((process.env['FORKLESS_TOKEN']?.trim() || token) !== token)
    hint('FORKLESS_TOKEN is set, and other `forkless` commands use it in place of this login. Unset it.');
  const { protocol, hostname } = new URL(url);
  if (protocol === 'http:' && !/^(127\.[\d.]+|\[::1\]|(.+\.)?localhost)$/.test(hostname)) {
    hint(`${url} is plain HTTP: the token travels unencrypted.`);
  }
}
