import { getFramework } from '@forkless/contracts';
import { FrameworkPage } from '../../../../catalog/framework-page';
import { type PropsOf, readPublic } from '../../../../server/api';

type Props = PropsOf<typeof getFramework>;

export const generateMetadata = async (props: Props) => ({
  title: (await readPublic(getFramework, props)).name,
});

export default async function Page(props: Props) {
  return <FrameworkPage framework={await readPublic(getFramework, props)} />;
}
