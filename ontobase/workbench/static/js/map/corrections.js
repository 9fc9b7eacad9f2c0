// Changes to a table of a mapping, in the form that its file has.

export const listOf = (names) => [names ?? []].flat();

/** A match with other ends, and with only those details that still suit them. */
export function setEnds(table, match, source, target) {
  const at = table.matches.indexOf(match);
  if (!source.length || !target.length) return void table.matches.splice(at, 1);
  const kind =
    source.length > 1 ? (match.kind === "union" ? "union" : "merge") : target.length > 1 ? "split" : "direct";
  const kept = { merge: ["joiner"], split: ["separator"], direct: ["unit"], union: ["unit"] }[kind];
  const details = Object.entries(match).filter(([key]) => kept.includes(key));
  table.matches[at] = { source, target, kind, ...Object.fromEntries(details) };
}

export function addMatch(table, column, target) {
  delete table.read;
  (table.matches ??= []).push({ source: column, target });
}

/** An alternative takes the place of every other match of its columns. */
export function prefer(table, match) {
  const isRival = (other) => other !== match && listOf(other.source).some((one) => listOf(match.source).includes(one));
  table.matches = table.matches.filter((other) => !isRival(other));
  delete match.alternative;
}

export function usedColumns(table) {
  return new Set((table.matches ?? []).filter((one) => !one.alternative).flatMap((one) => listOf(one.source)));
}

/** Brings the lists of the other columns up to date. */
export function settle(table, headers) {
  const used = usedColumns(table);
  table.unmatched = [...new Set([...headers, ...listOf(table.unmatched)])].filter((header) => !used.has(header));
  if (table.optional) table.optional = table.optional.filter((header) => used.has(header));
}
