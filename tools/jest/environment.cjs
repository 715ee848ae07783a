const { TestEnvironment } = require('jest-environment-node');

// Stops what @forkless/testing started, after the suite's own afterAll hooks have had the use of it.
module.exports = class extends TestEnvironment {
  async teardown() {
    for (const step of this.global.forklessCleanUp?.reverse() ?? []) await step();
    await super.teardown();
  }
};
