import { listRules } from '@forkless/contracts';
import { notFound } from 'next/navigation';
import { GuideText } from '../../../../guides/guide-text';
import { guides } from '../../../../guides/guides';
import { serverApi } from '../../../../server/api';
import { loadViewer } from '../../../../server/viewer';
import { Page } from '../../../../ui/page';

interface Props {
  params: Promise<{ name: string }>;
}

async function guideOf({ params }: Props) {
  const { name } = await params;
  return guides.find((guide) => guide.name === name) ?? notFound();
}

export const generateMetadata = async (props: Props) => ({ title: (await guideOf(props)).title });

export default async function Guide(props: Props) {
  const { title, markdown } = await guideOf(props);
  const rules = await (await serverApi())(listRules, { query: { limit: 200 } });
  const { instance } = await loadViewer();
  return (
    <Page back={{ href: '/guides', label: 'Guides' }} title={title}>
      <GuideText markdown={markdown} ruleIds={rules.items.map(({ id }) => id)} server={instance.public_url} />
    </Page>
  );
}
