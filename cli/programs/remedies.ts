// Mends a build of C or C++ where only this machine's compiler or library is to blame.

/** C++ leaves these names to the program, but glibc's headers take them. */
const POSIX_NAMES = ["y0", "y1", "yn", "j0", "j1", "jn", "index"];
const NAMES_HEADER = "bingo-judge-names.h";
const RENAMING = POSIX_NAMES.map((name) => `#define ${name} ${name}_own\n`).join("");

export const CPP_SUPPORT = { [NAMES_HEADER]: `#include <math.h>\n#include <string.h>\n${RENAMING}` };

/** A complaint of the compiler, and the options that answer it. */
export type Remedy = [RegExp, ...string[]];

/** Before C99, a function that was only `inline` could be called like any other. */
export const C_REMEDIES: Remedy[] = [[/undefined (reference|symbol)/i, "-fgnu89-inline"]];

/** Other headers brought the first three with them, until GCC 11, 12 and 13. */
export const CPP_REMEDIES: Remedy[] = [
  [/error: .*numeric_limits/, "-include", "limits"],
  [/error: .*std::array<.*incomplete/, "-include", "array"],
  [/#include <cstdint>.[?;\n]/, "-include", "cstdint"],
  [new RegExp(`\\b(${POSIX_NAMES.join("|")})\\b.*different kind`), "-include", NAMES_HEADER],
];

export const optionsFor = (remedies: Remedy[], complaints: string): string[] =>
  remedies.flatMap(([complaint, ...options]) => (complaint.test(complaints) ? options : []));
