// Finding the one program among somebody's files.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { javaMainClass } from "../../../cli/programs/java.js";
import { sourcesAt } from "../../../cli/programs/operand.js";
import { findProgram } from "../../../cli/programs/sources.js";
import { folderWith } from "../../support/files.js";

const programIn = (files) =>
  findProgram(Object.entries(files).map(([path, content]) => ({ path, entry: { name: path, content } })));
const C_MAIN = "int main() {}";
const SCRIPT = "n = int(input())\nfor game in range(n):\n    print(game)\n";
const NOT_CODE = {
  "README.md":
    "# Bingo\nIt reads stdin with input(), one game at a time.\nRun it so:\n\n    python3 go.py < 1.in\nIt took me a day.",
  Makefile: "CC = gcc\nFLAGS = -O2\nall:\n\t$(CC) $(FLAGS) a.c",
  "run.sh": "#!/bin/sh\npython3 go.py < /dev/stdin",
  "onlinetext.html": "<p>Sorry that it is late (I was ill).</p>",
  "1.in": "1\n2 3\n",
  "a.out": `\0${SCRIPT}f()`,
};

describe("the program among a student's files", () => {
  test.each([
    [
      "is the file with main, with the others",
      { "a.c": C_MAIN, "card.c": "int f; // for main()", "card.h": "" },
      ["a.c", "card.c"],
    ],
    [
      "leaves a file that is included to its includer",
      { "a.cpp": `#include "b.cpp"\n${C_MAIN}`, "b.cpp": "int f;" },
      ["a.cpp"],
    ],
    ["is the script that no other imports", { "card.py": "x = 1", "go.py": "from card import x" }, ["go.py"]],
    ["is not its unit test", { "go.py": "print(1)", "test_go.py": "import go\nassert go" }, ["go.py"]],
    [
      "may be named like one",
      { "ATest.java": "class ATest { void main() {} }", "A.java": "class A {}" },
      ["ATest.java", "A.java"],
    ],
    ["is not doubted for a copy", { "go (1).py": "print(1)", "hw.zip/go.py": "print(1)" }, ["hw.zip/go.py"]],
    ["is not a build tool's", { "a.c": C_MAIN, "build/CMakeFiles/id.c": `${C_MAIN};` }, ["a.c"]],
    ["is built without main, for the compiler's words", { "A.C": "int mian;" }, ["A.c"]],
    ["takes the name of its public class", { "Main-1.java": "public class Bingo { void main() {} }" }, ["Bingo.java"]],
    ["may have gained .txt", { "go.py.txt": "print(1)" }, ["go.py"]],
    ["is not doubted for its line ends", { "go.py": "a\r\nb", "hw/go.py": "a\nb" }, ["hw/go.py"]],
    ["is not a tool's script", { "go.py": "print(1)", "setup.py": "setup()", "eslint.config.js": "0" }, ["go.py"]],
    ["is not in its Javadoc", { "A.java": "class A { void main() {} }", "doc/script.js": "0" }, ["A.java"]],
    ["is not in a folder of tests", { "go.py": "print(1)", "tests/all.py": "import unittest, go" }, ["go.py"]],
    ["is no test if it reads input", { "test.py": "import card\nassert input()", "card.py": "x = 1" }, ["test.py"]],
    ["is not doubted for notes, data and a Makefile", { "go.py": SCRIPT, ...NOT_CODE }, ["go.py"]],
    [
      "is not doubted for its own text",
      { "go.py": SCRIPT, "go.txt": `Ana\n${SCRIPT}`, "go.py~": `${SCRIPT}f()` },
      ["go.py"],
    ],
    [
      "may have a helper with a main of its own",
      {
        "A.java": "class A { Card c = new Card(System.in); void main() {} }",
        "Card.java": "class Card { void main() {} }",
      },
      ["A.java", "Card.java"],
    ],
    ["may import a folder", { "go.js": 'require("./lib")', "lib/index.js": "0" }, ["go.js"]],
    ["may import a name with dots", { "go.js": 'require("./a.b")', "a.b.js": "0" }, ["go.js"]],
  ])("%s", (_, files, units) => {
    expect(programIn(files).units.map(({ path }) => path)).toEqual(units);
  });

  test.each([
    ["two programs", { "a.c": C_MAIN, "a.py": "print(1)" }, "ambiguous"],
    ["a script and its driver", { "a.py": 'if __name__ == "__main__": pass', "all.py": "import a" }, "ambiguous"],
    [
      "two versions of a class",
      {
        "A.java": "class A { void main() {} }",
        "B.java": "public class B {}",
        "B (1).java": "public class B { int b; }",
      },
      "ambiguous",
    ],
    ["another language", { "a.rs": "fn main() {}" }, "unreadable"],
    ["too much source", { "a.py": " ".repeat(2 ** 23 + 1) }, "unreadable"],
    ["no source", { "1.out": "0" }, "missing"],
  ])("is not guessed with %s", (_, files, verdict) => {
    expect(programIn(files).verdict).toBe(verdict);
  });

  test.each([
    ["main.go", "package main", "main.go is in a language that is not run here"],
    ["bingo.ipynb", "{}", "bingo.ipynb is a notebook"],
    ["bingo.R", "x <- 1", "bingo.R is in a language"],
    ["final.txt", SCRIPT.replace("game)", "game + 1)"), "final.txt has code"],
    ["bingo", 'int main() {\n  int n;\n  scanf("%d", &n);\n}', "bingo has code"],
    ["onlinetext.html", "<p>int main() {<br>int n;<br>cin &gt;&gt; n;</p><p>}</p>", "onlinetext.html has code"],
  ])("is in doubt beside %s", (name, text, reason) => {
    expect(programIn({ [name]: text, "go.py": SCRIPT }).detail).toContain(reason);
    expect(programIn({ [name]: text }).detail).toContain(reason);
  });

  test("a file in another language is called that", () => {
    expect(() => sourcesAt([join(folderWith({ "a.rs": "" }), "a.rs")], false)).toThrow("a language that is not run");
  });

  test.each([
    ["a browser's copy", { "a.py": "import card", "card (1).py": "x = 1" }, ["a.py", "card.py"]],
    ["a header in another letter case", { "a.c": `#include "b.h"\n${C_MAIN}`, "B.h": "" }, ["a.c", "b.h"]],
    ["a header that is like another", { "a.c": C_MAIN, "b.h": "int b;", "c.h": "int b;" }, ["a.c", "b.h", "c.h"]],
    ["a script's settings", { "a.js": "0", "package.json": "{}" }, ["a.js", "package.json"]],
  ])("%s is saved where the program looks for it", (_, files, saved) => {
    expect(
      programIn(files)
        .files.map(({ path }) => path)
        .sort(),
    ).toEqual(saved);
  });

  test("one in UTF-16 is saved in UTF-8", () => {
    const { main } = programIn({ "a.c": Buffer.from(`\ufeff${C_MAIN}`, "utf16le") });
    expect(Buffer.from(main.bytes).toString()).toBe(C_MAIN);
  });

  test.each([
    ["a.c", '#include "card.h"', { "card.h": "", "card.c": "int f;", "b.c": "" }, ["card.c", "card.h"]],
    ["A.java", "class A { Card card; }", { "Card.java": "class Card {}", "B.java": "" }, ["Card.java"]],
    ["a.py", "from game.card import x", { "game/card.py": "x = 1", "old/b.py": "" }, ["game/card.py"]],
  ])("%s, named alone, brings the neighbours that it uses", (name, text, beside, used) => {
    const { files } = sourcesAt([join(folderWith({ [name]: text, ...beside }), name)], false);
    expect(files.map(({ path }) => path).sort()).toEqual([name, ...used]);
  });

  test.each(["Main", "Bingo"])("in Java it starts in %s, though helpers have a main too", (name) => {
    const text = ["Card", name, "Line"].map((one) => `class ${one} { static void main(String[] s) {} }`).join("\n");
    expect(javaMainClass({ path: "Bingo.java", text })).toBe(name);
  });

  test("in Java it starts in the class that has main, whatever comments and inner classes come before", () => {
    const text =
      "/* class No { */ package a.b; class One { static class In { char c = '{'; } static void main(String[] s) {} }";
    expect(javaMainClass({ path: "x.java", text })).toBe("a.b.One");
  });
});
