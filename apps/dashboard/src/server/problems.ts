import type { Problem } from '@forkless/contracts';

export const problem = (status: number, title: string, detail: string): Problem => ({
  type: 'about:blank',
  title,
  status,
  detail,
});

export const API_UNREACHABLE = problem(
  502,
  'Bad Gateway',
  'The dashboard cannot reach the Forkless API. Try again in a moment.',
);
