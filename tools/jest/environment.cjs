const { TestEnvironment } = require('jest-environment-node');

// Stops what @forkless/testing started, after the suite's own afterAll hooks have had the use of it.
module.exports = class extends TestEnvironment {
  async setup() {
    await super.setup();
    // A list of its own: with --runInBand the suite would inherit that of the global setup.
    this.global.forklessCleanUp = [];
  }

  async teardown() {
    for (const step of this.global.forklessCleanUp.reverse()) await step();
    await super.teardown();
  }
};
