import { GettingStarted } from '../../../../start/getting-started';
import { Requires } from '../../../../session/org';

export const metadata = { title: 'Getting started' };

export default function Page() {
  return (
    <Requires permission="tokens:own">
      <GettingStarted />
    </Requires>
  );
}
