import { CodeBlock } from '../code/code-block';
import { DialogButton, rowButton } from '../ui/dialogs';

/** Shows the whole of a record, of which a table's row holds a part. */
export function RecordButton({ title, record }: { title: string; record: object }) {
  return (
    <DialogButton {...rowButton} large label="Details" title={title}>
      {() => <CodeBlock wrap title="Record" language="json" code={JSON.stringify(record, null, 2)} />}
    </DialogButton>
  );
}
