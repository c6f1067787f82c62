import { Failure, refuseOverLimit } from "./api.js";

export interface Picked {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

interface Listeners {
  onFile(file: Picked): void;
  onRefusal(failure: unknown): void;
}

async function read(files: File[], isFolder = false): Promise<Picked> {
  if (files.length > 1)
    throw new Failure("One file at a time.", `${files.length} files came at once, and none was taken.`);
  const [file] = files;
  const unreadable = new Failure(
    "Not a file.",
    `${file.name} cannot be read. If it is a folder, drop a file from it, or a zip where one is asked for.`,
  );
  if (isFolder) throw unreadable;
  refuseOverLimit(file.size);
  // A copy, because a File can no longer be read once it changes on disk.
  const buffer = await file.arrayBuffer().catch(() => Promise.reject(unreadable));
  return { name: file.name, bytes: new Uint8Array(buffer) };
}

/** Takes one file at a time from a file input, and from drops on `zone`. */
export function acceptFiles(
  picker: HTMLInputElement,
  zone: HTMLElement | null,
  { onFile, onRefusal }: Listeners,
): void {
  picker.addEventListener("change", async () => {
    if (picker.files?.length) await read([...picker.files]).then(onFile, onRefusal);
    picker.value = "";
  });
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    zone?.addEventListener(type, (event) => {
      const { dataTransfer } = event;
      if (!dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      zone.classList.toggle("dropping", type === "dragover");
      if (type !== "drop" || dataTransfer.files.length === 0) return;
      read([...dataTransfer.files], dataTransfer.items[0]?.webkitGetAsEntry()?.isDirectory).then(onFile, onRefusal);
    });
  }
}

/** The server reads the bytes themselves. This is only what the box shows. */
export function forDisplay(bytes: Uint8Array): string {
  if (bytes[0] === 0xff || bytes[1] === 0) return new TextDecoder("utf-16le").decode(bytes);
  if (bytes[0] === 0xfe || bytes[0] === 0) return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}
