import type { ReactNode } from 'react';
import { WithViewer } from '../../server/viewer';
import { SiteShell } from '../../shell/site-shell';

export default function SiteLayout({ children }: { children: ReactNode }) {
  return (
    <WithViewer>
      <SiteShell>{children}</SiteShell>
    </WithViewer>
  );
}
