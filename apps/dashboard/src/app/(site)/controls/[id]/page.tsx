import { getControl } from '@forkless/contracts';
import { ControlPage } from '../../../../catalog/control-page';
import { type PropsOf, readPublic } from '../../../../server/api';

type Props = PropsOf<typeof getControl>;

export const generateMetadata = async (props: Props) => ({
  title: (await readPublic(getControl, props)).title,
});

export default async function Page(props: Props) {
  return <ControlPage control={await readPublic(getControl, props)} />;
}
