const { default: Sequencer } = require('@jest/test-sequencer');

const SLOWEST_FIRST = ['/e2e/src/dashboard/', '/e2e/', '.tools.spec.', '/apps/api/', ''];
const rank = ({ path }) => SLOWEST_FIRST.findIndex((part) => path.includes(part));

// With no timings of an earlier run, Jest goes by file size, and would leave the longest suite to run alone at the end.
module.exports = class extends Sequencer {
  sort(tests) {
    return super.sort(tests).toSorted((a, b) => rank(a) - rank(b));
  }
};
