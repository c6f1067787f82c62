// Takes files from the pickers, and from drops anywhere on the page.
import { Failure, type Job, type Picked, refuseOverLimit } from "./api.js";
import { byId } from "./dom.js";

/** Where a file goes. Its panel names the job in `data-job`. */
export interface Receiver {
  job: Job;
  onFile(file: Picked): void;
  onRefusal(failure: unknown): void;
}

async function deliver(files: File[], { job, onFile, onRefusal }: Receiver, isFolder = false): Promise<void> {
  const [file] = files;
  try {
    if (files.length > 1) throw new Failure("One file at a time.", `${files.length} came at once, and none was taken.`);
    refuseOverLimit(file.size, job);
    // A copy, because a File can no longer be read once it changes on disk.
    const copy = await file.arrayBuffer().catch(() => undefined);
    const advice = "If it is a folder, drop a file from it, or a zip of it.";
    if (isFolder || !copy) throw new Failure("Not a file.", `${file.name} cannot be read. ${advice}`);
    onFile({ name: file.name, bytes: new Uint8Array(copy) });
  } catch (error) {
    onRefusal(error);
  }
}

export function acceptPicked(id: string, receiver: Receiver): void {
  const picker = byId<HTMLInputElement>(id);
  picker.onchange = async () => {
    if (picker.files?.length) await deliver([...picker.files], receiver);
    picker.value = "";
  };
}

/** A file goes to the receiver of the panel on which it is dropped. Elsewhere, `byName` chooses one. */
export function acceptDropped(receivers: Receiver[], byName: (name: string) => Receiver): void {
  function handle(event: DragEvent): void {
    const { dataTransfer, target, type } = event;
    if (!dataTransfer?.types.includes("Files")) return;
    // Else the browser would leave the page for the file, or an editor would add it to its text.
    event.preventDefault();
    event.stopPropagation();
    const panel = (target as Element).closest<HTMLElement>("[data-job]") ?? document.body;
    document.querySelector(".dropping")?.classList.remove("dropping");
    if (type === "dragover") panel.classList.add("dropping");

    const files = [...dataTransfer.files];
    if (type !== "drop" || files.length === 0) return;
    const receiver = receivers.find(({ job }) => job === panel.dataset.job) ?? byName(files[0].name);
    void deliver(files, receiver, dataTransfer.items[0]?.webkitGetAsEntry()?.isDirectory);
  }
  for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, handle, { capture: true });
}
