/**
 * Whether the whole text fits the pattern, where `*` is any run of characters (`/` too) and `?` is any one.
 * Each piece between stars takes its first place and is never tried again, so nothing backtracks.
 */
export function matchesGlob(pattern: string, text: string): boolean {
  if (pattern === '*') return true;
  return isGlob(pattern) ? fits(pattern, text, false) : pattern === text;
}

function fits(pattern: string, text: string, textHasHoles: boolean): boolean {
  const fitsAt = (piece: string, at: number) => pieceFits(piece, text, at, textHasHoles);
  const [head = '', ...pieces] = pattern.split('*');
  const tail = pieces.pop();
  if (tail === undefined) return head.length === text.length && fitsAt(head, 0);
  const end = text.length - tail.length;
  if (end < head.length || !fitsAt(head, 0) || !fitsAt(tail, end)) return false;
  let at = head.length;
  for (const piece of pieces) {
    while (at + piece.length <= end && !fitsAt(piece, at)) at++;
    at += piece.length;
    if (at > end) return false;
  }
  return true;
}

function pieceFits(piece: string, text: string, at: number, textHasHoles: boolean): boolean {
  for (let i = 0; i < piece.length; i++) {
    const char = text[at + i];
    if (piece[i] !== char && piece[i] !== '?' && !(textHasHoles && char === '?')) return false;
  }
  return true;
}

export function isGlob(pattern: string): boolean {
  return pattern.includes('*') || pattern.includes('?');
}

/** Whether some text fits both patterns. */
export function globsOverlap(a: string, b: string): boolean {
  if (!isGlob(a) && !isGlob(b)) return a === b;
  if (!a.includes('*')) return fits(b, a, true);
  if (!b.includes('*')) return fits(a, b, true);
  // With a star on each side, the middles can always be laid end to end: only heads and tails can disagree.
  const [headA, headB] = [a.slice(0, a.indexOf('*')), b.slice(0, b.indexOf('*'))];
  const [tailA, tailB] = [a.slice(a.lastIndexOf('*') + 1), b.slice(b.lastIndexOf('*') + 1)];
  const [head, tail] = [Math.min(headA.length, headB.length), Math.min(tailA.length, tailB.length)];
  return (
    pieceFits(headA.slice(0, head), headB, 0, true) &&
    pieceFits(tailA.slice(tailA.length - tail), tailB, tailB.length - tail, true)
  );
}
