import { Link } from '../ui/link';
import { Hint, Mono } from '../ui/text';

export function TitledLink({ href, title, id }: { href: string; title: string; id: string }) {
  return (
    <>
      <Link href={href}>{title}</Link>
      <Hint>
        <Mono>{id}</Mono>
      </Hint>
    </>
  );
}
