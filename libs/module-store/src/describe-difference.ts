import type { PackageFile, PackageFiles } from '@forkless/engine';
import { someOf } from '@forkless/model';

const withoutEditorMarks = ({ content }: PackageFile): string =>
  Buffer.from(content)
    .toString('latin1')
    .replace(/^\xef\xbb\xbf/, '')
    .replaceAll('\r\n', '\n');

function differenceOf(stored: PackageFile | undefined, sent: PackageFile | undefined): string | undefined {
  if (!stored || !sent) return sent ? 'added' : 'missing';
  if (Buffer.compare(stored.content, sent.content) === 0)
    return stored.executable === sent.executable ? undefined : 'only its execute bit';
  const isSameText = withoutEditorMarks(stored) === withoutEditorMarks(sent);
  return isSameText ? 'only its line endings or byte order mark' : 'changed';
}

/** Such as `main.tf (changed) and run.sh (only its execute bit)`. A checkout alone can cause some of these. */
export function describeDifference(stored: PackageFiles, sent: PackageFiles): string {
  const paths = [...new Set([...stored.keys(), ...sent.keys()])].sort();
  return someOf(
    paths.flatMap((path) => {
      const difference = differenceOf(stored.get(path), sent.get(path));
      return difference ? `${path} (${difference})` : [];
    }),
    5,
  );
}
