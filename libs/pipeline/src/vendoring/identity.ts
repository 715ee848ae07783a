import { posix } from 'node:path';
import { sha256 } from '@forkless/artifact';
import { joinSubdirs } from '@forkless/module-source';
import type { Sibling } from '@forkless/upstream';
import type { HostedPackage } from '../build-request';

/** What a package is called, by whom. */
export interface Identity {
  readonly kind: 'module' | 'git' | 'archive' | 'surroundings' | 'sibling';
  /** In manifests. Only a module's reads as a registry address. Null for a local folder, as is `version`. */
  readonly name: string | null;
  readonly version: string | null;
  /** In messages. No two packages of a build have the same. */
  readonly label: string;
  /** In policy. Null for a package that has no address. */
  readonly release: { readonly module: string; readonly version: string | null } | null;
  /** Under the folder of vendored modules. No version is in it, so an upgrade leaves `path.module` as it was. */
  readonly home: string;
}

// No namespace starts with an underscore.
const SOURCES = '_sources';
const SURROUNDINGS = '_surroundings';
const VERSION_OR_COMMIT = /[0-9a-f]{7,}|v?\d+(?:[._]\d+)*/g;

export const LOCAL_FOLDER: Identity = {
  kind: 'module',
  name: null,
  version: null,
  label: 'the module',
  release: null,
  home: '_local',
};

export const releaseIdentity = (module: string, version: string): Identity => ({
  kind: 'module',
  name: module,
  version,
  label: `${module} ${version}`,
  release: { module, version },
  home: module,
});

export function hostedIdentity({ source: { kind, name, subdir }, revision }: HostedPackage): Identity {
  const [location = '', ...query] = name.split('?');
  const place = joinSubdirs(location.replace(/^.*?:\/\//, ''), subdir).toLowerCase();
  // An archive has its version in its URL, and often in its folder.
  const stable =
    kind === 'git' ? place : place.replace(/\.(zip|tgz|tar\.gz)\b/, '').replace(VERSION_OR_COMMIT, '');
  const words = stable.match(/[a-z0-9]+/g) ?? [];
  const whole = [subdir === '.' ? location : `${location}//${subdir}`, ...query].join('?');
  return {
    kind,
    name: whole,
    version: revision,
    label: `${whole} at ${revision}`,
    release: null,
    home: `${SOURCES}/${words.slice(-4).join('-').slice(0, 60) || kind}.${sha256(stable).slice(0, 8)}`,
  };
}

export const surroundingsIdentity = ({ name, version, label, home }: Identity): Identity => ({
  kind: 'surroundings',
  name: `surroundings of ${name}`,
  version,
  label: `the surroundings of ${label}`,
  release: null,
  home: posix.join(SURROUNDINGS, home.replace(`${SOURCES}/`, '')),
});

/** It has no home of its own: it lies at its folder in the surroundings. */
export const siblingIdentity = ({ label }: Identity, { folder, module, version }: Sibling): Identity => ({
  kind: 'sibling',
  name: module,
  version,
  label: `${folder} beside ${label}`,
  release: { module, version },
  home: '',
});
