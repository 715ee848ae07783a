import { plural } from '../ui/format';
import { LongList } from '../ui/long-list';
import { Notice } from '../ui/notice';

export function Warnings({ messages }: { messages: readonly string[] }) {
  if (messages.length === 0) return null;
  return (
    <Notice tone="warn" title={plural(messages.length, 'warning')}>
      <LongList items={messages} atFirst={20}>
        {(message) => message}
      </LongList>
    </Notice>
  );
}
