interface Store<Key, Item> {
  get(key: Key): Item | undefined;
  has(key: Key): boolean;
  set(key: Key, item: Item): unknown;
}

/** What the store has under the key, which is made when it is first asked for. */
export function remembered<Key, Item>(store: Store<Key, Item>, key: Key, make: () => Item): Item {
  const known = store.get(key);
  if (known !== undefined || store.has(key)) return known as Item;
  const item = make();
  store.set(key, item);
  return item;
}

export function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  remembered(lists, key, () => []).push(item);
}

export function lazy<Item>(make: () => Item): () => Item {
  let made: { readonly item: Item } | undefined;
  return () => (made ??= { item: make() }).item;
}
