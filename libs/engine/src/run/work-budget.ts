/** In characters parsed. The largest real modules, under every rule, take about a hundredth of it. */
const LIMIT = 300_000_000;

/** In characters, for all the packages of one build. */
const WRITE_LIMIT = 2 * 1024 * 1024;

/** What it costs to try one edit on one block, in the same unit. */
export const ATTEMPT = 200;
export const NAME_LOOKUP = 5;

/** Rules add less than this to a real block. Code that a template multiplied is far slower to parse. */
const USUAL_GROWTH = 16 * 1024;
const UNUSUAL_GROWTH_WEIGHT = 100;

export class WorkLimitError extends Error {}

/** Counts work instead of time, so that the same package and rules always fare the same. */
export class WorkBudget {
  /** What the rules have written into this package. */
  written = 0;
  private left = LIMIT;

  constructor(private readonly writtenElsewhere = 0) {}

  spend(amount: number): void {
    this.left -= amount;
    if (this.written + this.writtenElsewhere > WRITE_LIMIT) {
      throw new WorkLimitError(
        `together the rules write more than the limit of ${WRITE_LIMIT / 2 ** 20} MB in one build. Write less, or narrow their matches`,
      );
    }
    if (this.left < 0) {
      throw new WorkLimitError(
        'together the rules pass the limit on the work of one build. Use fewer rules, or narrow their matches',
      );
    }
  }

  /** For reading or editing a block that has grown by so much. */
  spendOnGrown(growth: number): void {
    this.spend(Math.max(0, growth - USUAL_GROWTH) * UNUSUAL_GROWTH_WEIGHT);
  }

  write(amount: number): void {
    this.written += amount;
    this.spend(0);
  }
}
