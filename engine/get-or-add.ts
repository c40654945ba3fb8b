export function getOrAdd<Key, Item>(map: Map<Key, Item>, key: Key, create: () => Item): Item {
  const item = map.get(key) ?? create();
  map.set(key, item);
  return item;
}
