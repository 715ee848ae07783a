// A range is public if it is wide and not private. Both are patterns, since no client can compare ranges.

/** Wider than /16, or for IPv6 than /32: more than one organization holds. */
export const WIDE_RANGE = '/(0?[0-9]|1[0-5])$|:.*/([12][0-9]|3[01])$';

/** The wide ranges within 10.0.0.0/8, 172.16.0.0/12, 100.64.0.0/10, fc00::/7 and fe80::/10. */
export const PRIVATE_RANGES = [
  '^10[.].*/(8|9|1.)$|^172[.](1[6-9]|2.|3[01])[.].*/1[2-5]$',
  '^100[.](6[4-9]|[7-9].|1[01].|12[0-7])[.].*/1.$',
  '(?i)^(f[cd]..:.*/([7-9]|..)|fe[89ab].:.*/..)$',
];
