// Tells code from prose, data and settings, in a file whose name does not.

export const READS_INPUT =
  /\b(stdin|STDIN|System\.in|cin|getContents)\b|\b(input|f?scanf(_s)?|f?gets|getchar|[rR]ead(FileSync|[lL]ines?|ln))\s*\(/;

/** A call, an assignment, or the end of a statement or a block. */
const STATEMENT = /\w[(]|[\w\]]\s?([-+*|:]?=|<-)[^=]|[;{}]$/;
/** A program has at least these, and a note that quotes some code has fewer. */
const LEAST = { statements: 3, share: 0.5 };

const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', nbsp: " ", "#39": "'", "#039": "'" };

/** Online text is HTML. */
const withoutMarkup = (html: string): string =>
  html
    .replace(/<(br|\/p|\/div|\/li)\b[^<>]*>/gi, "\n")
    .replace(/<[^<>]*>/g, "")
    .replace(/&(#?\w+);/g, (entity, name) => ENTITIES[name] ?? entity);

/** The statements of a text that is mostly code and reads an input, as a solution must. Any other text has none. */
export function statementsIn(path: string, content: string): string[] {
  const text = /\.html?$/i.test(path) ? withoutMarkup(content) : content;
  if (text.includes("\0") || !READS_INPUT.test(text)) return [];
  const lines = text.split(/[\r\n]/).flatMap((line) => line.trim() || []);
  const statements = lines.filter((line) => STATEMENT.test(line));
  return statements.length >= Math.max(LEAST.statements, LEAST.share * lines.length) ? statements : [];
}
