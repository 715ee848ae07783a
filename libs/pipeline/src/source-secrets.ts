import { parseRemoteSource, printSource } from '@forkless/module-source';

const URL_STRING =
  /"(?:\w+::)?(?:\w+:\\?\/\\?\/|git@|(?:www\.)?\w+\.(?:com|org)\\?\/)(?:[^"\\\n]|\\.){0,4096}"/g;

function redacted(written: string): string {
  // As JSON may have them.
  const text = written.slice(1, -1).replaceAll('\\/', '/').replaceAll('\\u0026', '&');
  const printed = printSource(parseRemoteSource(text));
  return printed === text ? written : `"${printed}"`;
}

/** A report is stored and shown, and its diffs hold the source of each call that was rewritten. */
export const withoutSourceSecrets = (diff: string): string =>
  diff.replace(/\bsource"?[ \t]*[=:].*/g, (rest) => rest.replace(URL_STRING, redacted));
