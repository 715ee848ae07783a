import { useUrlState } from '../ui/use-url-state';

/** The first or last instant of a day in the viewer's time zone. */
function instantOf(day: string, time: string): string | undefined {
  const date = new Date(`${day}T${time}`);
  return Number.isNaN(date.getTime()) ? undefined : date.toISOString();
}

/** A record list's filters and period, kept in the address. The API checks their values. */
export function useFilters<Filters extends object>(...names: (keyof Filters & string)[]) {
  const [values, update] = useUrlState<(typeof names)[number] | 'from' | 'to'>(...names, 'from', 'to');
  const query = {
    ...Object.fromEntries(names.map((name) => [name, values[name] || undefined])),
    since: instantOf(values.from, '00:00:00.000'),
    until: instantOf(values.to, '23:59:59.999'),
  } as object as Partial<Filters>;
  return {
    query,
    filtered: Object.values(values).some(Boolean),
    bind: (name: keyof typeof values) => ({
      value: values[name],
      onChange: (value: string) => update({ [name]: value } as Partial<typeof values>),
    }),
  };
}
