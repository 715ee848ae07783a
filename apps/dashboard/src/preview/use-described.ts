import { useControls, useRules } from '../rules/use-rules';
import { useOptionalOrg } from '../session/org';

export interface Described {
  title: string;
  href: string;
}

type Describe = (id: string) => Described | undefined;

/** A rule's or control's title and page, by its id. One that is unsaved or deleted has neither. */
export function useDescribed(): { rule: Describe; control: Describe } {
  const org = useOptionalOrg();
  const describing =
    (path: string, items: readonly { id: string; title: string }[] = []): Describe =>
    (id) => {
      const item = items.find((candidate) => candidate.id === id);
      const href = `${path}/${id}`;
      return item && { title: item.title, href: org && 'etag' in item ? org.href(href) : href };
    };
  return {
    rule: describing('/rules', useRules(org?.slug).data),
    control: describing('/controls', useControls(org?.slug).data),
  };
}
