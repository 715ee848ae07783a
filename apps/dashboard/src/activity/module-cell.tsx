import classes from '../ui/data-table.module.css';
import { Link } from '../ui/link';
import { Hint } from '../ui/text';

interface ModuleCellProps {
  module: string;
  /** The version, the host and the like. */
  details: (string | null)[];
  href?: string | null;
}

export function ModuleCell({ module, details, href }: ModuleCellProps) {
  return (
    <>
      <div className={classes.name}>{href ? <Link href={href}>{module}</Link> : module}</div>
      <Hint>{details.filter(Boolean).join(' · ')}</Hint>
    </>
  );
}

export const snapshotName = (number: number | null) => (number === null ? 'None' : `Snapshot\u00a0${number}`);
