import { listedDespite } from './notices';

const all = ['2.1.0-rc.1', '2.0.0', '1.2.1', '1.2.0', '1.1.0', '1.0.0'];

it.each([
  ['a newer patch takes its ranges', ['1.2.0'], []],
  ['its minor has nothing else to offer', ['1.1.0'], []],
  ['no range lands on a pre-release', ['2.1.0-rc.1'], []],
  ['nothing else is left', all, []],
  ['~> 1.2.0 can have 1.2.0', ['1.2.1'], ['1.2.1']],
  ['~> 1.0 can have 1.1.0', ['1.2.1', '1.2.0'], ['1.2.1', '1.2.0']],
  ['>= 1 can have 1.2.1', ['2.0.0'], ['2.0.0']],
])('hides a withdrawn version only where that helps a range: %s', (_, withdrawn, hidden) => {
  expect(listedDespite(new Set(withdrawn), all)).toEqual(all.filter((version) => !hidden.includes(version)));
});
