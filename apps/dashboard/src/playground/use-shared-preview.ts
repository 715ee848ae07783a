import { useEffect, useEffectEvent, useState } from 'react';
import { type PreviewRequest, usePreview } from '../preview/use-preview';

interface Choice {
  module: string;
  version: string;
}

interface Shared {
  org?: string;
  request: Omit<PreviewRequest, keyof Choice>;
  /** What the page's address holds. */
  linked: Choice;
  link: (choice: Choice) => void;
}

/**
 * Previews the module and version in the address. Where the viewer chose no version, the previewed one is written
 * there, so that a shared link shows the same diff after the next release.
 */
export function useSharedPreview({ org, request, linked, link }: Shared) {
  const { module } = linked;
  const [written, setWritten] = useState<Choice[]>([]);
  const wasWritten = (release: string) =>
    written.some((choice) => choice.module === module && choice.version === release);
  const version = wasWritten(linked.version) ? '' : linked.version;
  const query = usePreview({ org, request: { ...request, module, version: version || undefined } });

  const latest = version ? undefined : query.data?.version;
  if (latest && !wasWritten(latest)) setWritten([...written, { module, version: latest }]);
  const write = useEffectEvent((release: string) => link({ module, version: release }));
  useEffect(() => {
    if (latest && latest !== linked.version) write(latest);
  }, [latest, linked.version]);

  function choose(choice: Choice): void {
    setWritten([]);
    link(choice);
  }
  return { version, query, choose };
}
