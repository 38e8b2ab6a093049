import path from 'node:path';

function ending(folder: string, parts: number): string {
  return folder.split(path.sep).filter(Boolean).slice(-parts).join('/');
}

/** A folder's name, with as many of its parents as it takes to tell it from the others: "Alder/Reports". */
export function distinctName(folder: string, others: readonly string[]): string {
  const depth = folder.split(path.sep).length;
  let parts = 1;
  const clashes = (other: string): boolean =>
    ending(other, parts).toLowerCase() === ending(folder, parts).toLowerCase();
  while (parts < depth && others.some(clashes)) parts++;
  // A name heads every reply, so it has to stay on one line.
  return ending(folder, parts).replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, ' ');
}
