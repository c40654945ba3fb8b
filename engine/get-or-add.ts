export function getOrAdd<Key, Item>(map: Map<Key, Item>, key: Key, create: () => Item): Item {
  let item = map.get(key);
  if (item === undefined) map.set(key, (item = create()));
  return item;
}
