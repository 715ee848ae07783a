import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { requireMe } from '../../../server/viewer';

export default async function OperatorLayout({ children }: { children: ReactNode }) {
  return (await requireMe()).is_operator ? children : notFound();
}
