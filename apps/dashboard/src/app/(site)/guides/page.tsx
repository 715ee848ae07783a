import { Text } from '@mantine/core';
import { guides } from '../../../guides/guides';
import { Link } from '../../../ui/link';
import { Page, Rows } from '../../../ui/page';
import { Prose } from '../../../ui/text';

export const metadata = { title: 'Guides' };

export default function Guides() {
  return (
    <Page
      title="Guides"
      description="How to roll out a framework, and problems that no module input can solve, with the rule for each."
    >
      <Rows>
        {guides.map(({ name, title, summary }) => (
          <div key={name}>
            <Link href={`/guides/${name}`} fw={500} c="var(--ink)">
              {title}
            </Link>
            <Text size="sm" c="dimmed" maw={860}>
              <Prose text={summary} />
            </Text>
          </div>
        ))}
      </Rows>
    </Page>
  );
}
