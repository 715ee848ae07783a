import { HostsPage } from '../../../../hosts/hosts-page';
import { Requires } from '../../../../session/org';

export const metadata = { title: 'Hosts' };

export default function Page() {
  return (
    <Requires permission="download">
      <HostsPage />
    </Requires>
  );
}
