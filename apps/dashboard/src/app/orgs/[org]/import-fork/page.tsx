import { ImportPage } from '../../../../forks/import-page';
import { Requires } from '../../../../session/org';

export const metadata = { title: 'Import a fork' };

export default function Page() {
  return (
    <Requires permission="policy:write">
      <ImportPage />
    </Requires>
  );
}
