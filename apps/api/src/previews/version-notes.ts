import { latestStable, noticeText, sortVersions } from '@forkless/model';
import { allowedVersions, whyHidden } from '@forkless/policy';
import type { Trial } from './trial';

/** What a client says of a hidden version names no cause. */
export const HIDDEN_FROM_INIT =
  'This version is hidden from the list, so init says only that there is no available version.';

/** What a previewed version's diff does not show. `listed` is all that the module has, if the version was left open. */
export function versionNotes(
  { live, tried }: Trial,
  module: string,
  version: string,
  listed: readonly string[],
): string[] {
  const notices = live.notices?.get(module);
  const isHiddenBy = ({ baseline }: Trial['live'], release: string) =>
    allowedVersions(baseline, module, [release]).length === 0;
  const notes: string[] = [];
  const own = notices?.get(version);
  if (own) notes.push(noticeText(own));
  if (isHiddenBy(live, version))
    notes.push(`Today ${version} is hidden from downloads. ${whyHidden(live.baseline, module)}`);

  const latest = latestStable(listed);
  if (!latest || sortVersions([latest, version])[0] === version) return notes;
  const notice = notices?.get(latest);
  if (notice?.status === 'withdrawn') notes.push(`${latest} is newer, but withdrawn: ${notice.reason}`);
  else if (isHiddenBy(tried, latest))
    notes.push(`${latest} is newer, but hidden. ${whyHidden(tried.baseline, module)}`);
  return notes;
}
