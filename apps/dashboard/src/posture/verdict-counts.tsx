import {
  type PostureStatus,
  type VerdictCounts,
  type VerdictFilters,
  type VerdictStatus,
  verdictStatuses,
} from '@forkless/contracts';
import { Figures } from '../ui/figures';
import { formatNumber, humanize } from '../ui/format';
import { Link } from '../ui/link';
import { Notice } from '../ui/notice';
import { Tag } from '../ui/status';
import classes from './posture.module.css';
import { usePostureLinks } from './use-posture-links';

const NOTHING_JUDGED = 'Nothing judged';

export const totalOf = (counts: VerdictCounts) =>
  verdictStatuses.reduce((sum, status) => sum + counts[status], 0);

/** Only a pass is green. */
const STANDINGS = {
  fail: ['bad', 'Fail'],
  unknown: ['warn', 'Unknown'],
  waived: ['info', 'Waived'],
  pass: ['good', 'Pass'],
  no_resources: ['plain', NOTHING_JUDGED],
  no_control: ['plain', 'No control'],
} as const satisfies Record<PostureStatus, unknown>;

export function Standing({ status }: { status: PostureStatus }) {
  const [tone, name] = STANDINGS[status];
  return <Tag tone={tone}>{name}</Tag>;
}

function Swatch({ status }: { status: VerdictStatus }) {
  return <span className={classes.swatch} data-status={status} />;
}

interface CountsProps {
  counts: VerdictCounts;
  /** What was counted. Each count leads to those resources. */
  filters?: VerdictFilters;
}

/** For a table's cell. */
export function Counts({ counts, filters }: CountsProps) {
  const links = usePostureLinks();
  if (totalOf(counts) === 0) return <span style={{ color: 'var(--muted)' }}>No verdicts</span>;
  return (
    <div className={classes.counts}>
      {verdictStatuses
        .filter((status) => counts[status] > 0)
        .map((status) => {
          const text = `${formatNumber(counts[status])} ${status}`;
          return (
            <div key={status}>
              <Swatch status={status} />
              {filters ? <Link href={links.resources({ ...filters, status })}>{text}</Link> : text}
            </div>
          );
        })}
    </div>
  );
}

/** For the top of a page. Their swatches are the trend's legend too. */
export function CountFigures({ counts, filters }: Required<CountsProps>) {
  const links = usePostureLinks();
  if (totalOf(counts) === 0) {
    return (
      <Notice tone="warn" title={NOTHING_JUDGED}>
        No uploaded resource has a verdict on these controls. That is not a pass.
      </Notice>
    );
  }
  return (
    <Figures
      figures={verdictStatuses.map((status) => ({
        label: humanize(status),
        mark: <Swatch status={status} />,
        value: formatNumber(counts[status]),
        href: links.resources({ ...filters, status }),
      }))}
    />
  );
}
