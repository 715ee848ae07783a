import { BareLink } from '../ui/link';
import classes from './shell.module.css';

/** A line of history that passes through one commit, and does not fork. */
export function Logo() {
  return (
    <BareLink href="/" className={classes.logo}>
      <svg width="22" height="22" viewBox="0 0 24 24" aria-hidden>
        <rect width="24" height="24" rx="6" fill="var(--ink)" />
        <g fill="none" stroke="var(--paper)" strokeWidth="2" strokeLinecap="round">
          <path d="M12 4v4.5M12 15.5V20" />
          <circle cx="12" cy="12" r="3.25" />
        </g>
      </svg>
      Forkless
    </BareLink>
  );
}
