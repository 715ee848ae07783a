import { NativeSelect } from '@mantine/core';
import { useUrlState } from './use-url-state';

const PERIODS = ['7', '30', '90'];

/** How many days a chart covers, kept in the address, and the field that changes it. */
export function usePeriod() {
  const [state, update] = useUrlState('days');
  const days = PERIODS.includes(state.days) ? state.days : '30';
  return {
    days: Number(days),
    select: (
      <NativeSelect
        aria-label="Period"
        data={PERIODS.map((value) => ({ value, label: `Last ${value} days` }))}
        value={days}
        onChange={(event) => update({ days: event.currentTarget.value })}
      />
    ),
  };
}
