import fc from 'fast-check';
import { type Slot, Slots } from './slots';

test('no tenant gets the last slot while it has another, and one without a slot gets any that is free', () => {
  const step = fc.record({ tenant: fc.constantFrom('a', 'b', null), releases: fc.boolean() });
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 4 }), fc.array(step, { maxLength: 30 }), (size, steps) => {
      const slots = new Slots(size);
      const held: { tenant: string | null; slot: Slot }[] = [];
      for (const [n, { tenant, releases }] of steps.entries()) {
        if (releases) held.shift()?.slot.release();
        const free = size - held.length;
        const slot = slots.take(`build ${n}`, tenant);
        expect(Boolean(slot)).toBe(held.some((other) => other.tenant === tenant) ? free > 1 : free > 0);
        if (slot) held.push({ tenant, slot });
      }
    }),
    { seed: 1 },
  );
});

test('a build gets one slot at a time', () => {
  const slots = new Slots(4);
  const first = slots.take('build', 'a')!;
  expect(slots.take('build', 'a')).toBeUndefined();
  first.release();
  expect(slots.take('build', 'a')).toBeDefined();
});

test('draining waits for running builds, and stops only those that outlast the grace', async () => {
  const slots = new Slots(4);
  const [quick, slow] = [slots.take('quick', 'a')!, slots.take('slow', 'b')!];
  slow.stop.signal.addEventListener('abort', slow.release);
  const drained = slots.drain(0);
  quick.release();
  await drained;
  expect([quick.stop.signal.aborted, slow.stop.signal.aborted]).toEqual([false, true]);
});
