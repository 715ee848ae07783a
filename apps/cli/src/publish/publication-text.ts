import type { Publication } from '@forkless/contracts';
import { oneLine } from '../terminal/style';
import { columns, count, lines } from '../terminal/text';

type Answer = Omit<Publication, 'id' | 'status' | 'error'> & {
  readonly organization: string;
  readonly files: readonly string[];
};

const listed = (heading: string, items: readonly string[]): string[] =>
  items.length > 0 ? [heading, ...items.map((item) => `  ${item}`), ''] : [];

function outcomeLine(
  { module, version, organization, dry_run: dryRun }: Answer,
  { outcome, files }: NonNullable<Answer['result']>,
): string {
  const release = `${module} ${version}`;
  if (outcome === 'unchanged') return `${release} is already published with these files.`;
  if (outcome === 'mended')
    return `The store had lost ${release}. These files ${dryRun ? 'would mend' : 'have mended'} it.`;
  return `${dryRun ? 'Would publish' : 'Published'} ${release} for ${organization}: ${count(files, 'file')}.`;
}

export function publicationText(answer: Answer): string {
  const { result, dry_run: dryRun, files, left_out: leftOut, problems } = answer;
  return lines(
    ...listed('Files:', dryRun && result ? files.map(oneLine) : []),
    ...listed('Left out:', columns(leftOut.map(({ path, reason }) => [oneLine(path), oneLine(reason)]))),
    ...problems.map(({ file, line, message }) => oneLine(`${file}:${line}: ${message}`)),
    result && outcomeLine(answer, result),
    result?.shadowed &&
      `It ${dryRun ? 'would hide' : 'now hides'} ${oneLine(result.shadowed)} from ${answer.organization}. An admin can undo that on the module's page in the dashboard.`,
    dryRun && result && 'This was a dry run: nothing was stored.',
  );
}
