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
  const rules = useRules(org?.slug).data;
  const controls = useControls().data;
  return {
    rule(id) {
      const rule = rules?.find((candidate) => candidate.id === id);
      return (
        rule && { title: rule.title, href: org && 'etag' in rule ? org.href(`/rules/${id}`) : `/rules/${id}` }
      );
    },
    control(id) {
      const control = controls?.find((candidate) => candidate.id === id);
      return control && { title: control.title, href: `/controls/${id}` };
    },
  };
}
