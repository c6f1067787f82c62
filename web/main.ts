// Joins the panels, and gives them the formats and the files that come.
import { isZipName } from "../lib/sets/names.js";
import { getFormats } from "./api.js";
import { outputReceiver } from "./check-panel.js";
import { classReceiver, offerSuite } from "./class-panel.js";
import { byId, link, say } from "./dom.js";
import { acceptDropped, type Receiver } from "./files.js";
import { inputReceiver, offerFormat, resume, showFailure } from "./input-panel.js";

function receiverFor(fileName: string): Receiver {
  if (isZipName(fileName)) return classReceiver;
  return /\.(out|ans)$/i.test(fileName) ? outputReceiver : inputReceiver;
}

async function loadFormats(): Promise<void> {
  try {
    for (const format of await getFormats()) {
      offerFormat(format);
      offerSuite(format.name);
    }
    resume();
  } catch (error) {
    showFailure(byId("status"), error);
    const retry = link("Load again", () => {
      retry.remove();
      say(byId("status"));
      void loadFormats();
    });
    byId("samples").append(retry);
  }
}

acceptDropped(
  { "input-panel": inputReceiver, "check-panel": outputReceiver, "class-panel": classReceiver },
  receiverFor,
);
void loadFormats();
