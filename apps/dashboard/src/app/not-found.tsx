import { Button, Center } from '@mantine/core';
import { Empty } from '../ui/states';

export const metadata = { title: 'Not found' };

export default function NotFound() {
  return (
    <Center component="main" mih="70vh">
      <Empty
        heading="h1"
        title="There is no such page"
        action={
          <Button component="a" href="/">
            Go to the start
          </Button>
        }
      >
        The address may be mistyped, or belong to an organization that you are not a member of.
      </Empty>
    </Center>
  );
}
