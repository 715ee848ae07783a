import { getModuleReadme } from '@forkless/contracts';
import dynamic from 'next/dynamic';
import { once, useQuery } from '../api/use-query';
import { Notice } from '../ui/notice';
import { Empty, Loaded } from '../ui/states';
import type { VersionParams } from './version-users';

const ReadmeText = dynamic(async () => (await import('./readme-text')).ReadmeText);

export function ModuleReadme({ params }: { params: VersionParams }) {
  return (
    <Loaded query={useQuery(getModuleReadme, { params }, { ...once, revalidateOnMount: true })}>
      {({ readme }) =>
        readme ? (
          <>
            {readme.truncated && (
              <Notice tone="info">{readme.file} is too long to show whole. This is its start.</Notice>
            )}
            <ReadmeText text={readme.text} isMarkdown={/\.(md|markdown)$/i.test(readme.file)} />
          </>
        ) : (
          <Empty title="This version has no README" />
        )
      }
    </Loaded>
  );
}
