import { getRule } from '@forkless/contracts';
import { RulePage } from '../../../../catalog/rule-page';
import { type PropsOf, readPublic } from '../../../../server/api';

type Props = PropsOf<typeof getRule>;

export const generateMetadata = async (props: Props) => ({ title: (await readPublic(getRule, props)).title });

export default async function Page(props: Props) {
  return <RulePage rule={await readPublic(getRule, props)} />;
}
