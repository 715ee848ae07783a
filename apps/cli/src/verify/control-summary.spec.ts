import { checkBlocking, summarizeControls, summaryText } from './control-summary';

const control = (id, more = {}) => ({
  control_id: id,
  status: 'enforced',
  applies_in: ['.', 'modules/x'],
  ...more,
});
const warning = (id, by, dir = '.') => control(id, { warned_by: by, warns_in: [dir] });

it('reads the controls of an older manifest as blocking', () => {
  expect(summaryText(summarizeControls({ controls: [control('old')] }, ['.']))).toBe(
    '1 control: 1 blocking. Needs Terraform 1.2 or any OpenTofu.',
  );
});

it('requires a block only where the call goes, and not of a control that joined', () => {
  const controls = [warning('twin', 'joined'), warning('unused', 'baseline', 'modules/x')];
  expect(checkBlocking({ controls }, ['.'])).toEqual([]);
  expect(checkBlocking({ controls }, ['.', 'modules/x'])).toEqual([
    { code: 'only_warns', message: expect.stringMatching(/^A violation of unused stops no run/) },
  ]);
});

it('does not count a declared companion as blocking, where the call goes', () => {
  const controls = [control('flow_logs', { status: 'declared', declared_in: ['.'], min_client: null })];
  expect(summaryText(summarizeControls({ controls }, ['.']))).toBe(
    '1 control: 1 declared elsewhere, not checked (flow_logs).',
  );
  expect(summarizeControls({ controls }, ['modules/x'])).toMatchObject({
    blocking: ['flow_logs'],
    declared: [],
  });
});
