import { useUrlState } from '../ui/use-url-state';

/** The framework in the address. A clause or control that was chosen under another does not outlast it. */
export function useFramework() {
  const [{ framework }, update] = useUrlState('framework', 'clause', 'control');
  return {
    framework: framework || undefined,
    field: {
      value: framework,
      onChange: (value: string) => update({ framework: value, clause: null, control: null }),
    },
  };
}
