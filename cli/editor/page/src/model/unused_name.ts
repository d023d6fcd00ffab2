/** Returns `stem` or, if that is taken, `stem` with the lowest free number from 2 on. */
export function unusedName(stem: string, taken: string[]): string {
  let name = stem;
  for (let number = 2; taken.includes(name); ++number) name = `${stem}_${number}`;
  return name;
}
