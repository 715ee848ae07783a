/** In characters parsed. The largest real modules, under every rule, take about a hundredth of it. */
const LIMIT = 300_000_000;

/** What it costs to try one edit on one block, in the same unit. */
export const ATTEMPT = 200;

export class WorkLimitError extends Error {}

/** Counts work instead of time, so that the same package and rules always fare the same. */
export class WorkBudget {
  private left = LIMIT;

  spend(amount: number): void {
    this.left -= amount;
    if (this.left < 0) {
      throw new WorkLimitError(
        'this package: together the rules pass the limit on the work of one build. Use fewer rules, or narrow their matches.',
      );
    }
  }
}
