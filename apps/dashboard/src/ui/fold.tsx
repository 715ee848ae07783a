import { Anchor, Stack } from '@mantine/core';
import { ChevronDown, ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';

interface FoldProps {
  label: string;
  startsOpen?: boolean;
  children: ReactNode;
}

/** Its content is drawn only while it is open. */
export function Fold({ label, startsOpen = false, children }: FoldProps) {
  const [open, setOpen] = useState(startsOpen);
  const Icon = open ? ChevronDown : ChevronRight;
  return (
    <Stack gap="sm" miw={0}>
      <Anchor
        component="button"
        type="button"
        fz="sm"
        ta="left"
        w="fit-content"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        <Icon size={14} style={{ verticalAlign: -2 }} aria-hidden /> {label}
      </Anchor>
      {open && children}
    </Stack>
  );
}
