import { useEffect } from 'react';

/** Asks before unsaved edits are lost to a reload, a closed tab or a link within the dashboard. */
export function useUnsavedWarning(unsaved: boolean): void {
  useEffect(() => {
    if (!unsaved) return;
    const listeners = new AbortController();
    const { signal } = listeners;
    window.addEventListener('beforeunload', (event) => event.preventDefault(), { signal });
    document.addEventListener(
      'click',
      (event) => {
        const leaves = (event.target as Element).closest('a[href^="/"]') && !event.metaKey && !event.ctrlKey;
        if (leaves && !window.confirm('Leave this page? Your changes are not saved.')) event.preventDefault();
      },
      { capture: true, signal },
    );
    return () => listeners.abort();
  }, [unsaved]);
}
