// Joins the panels, and gives them the formats and the files that come.
import { isZipName } from "../lib/sets/names.js";
import { yours } from "./check-panel.js";
import { classReceiver, offerSuite } from "./class-panel.js";
import { acceptDropped, type Receiver } from "./files.js";
import { input, offerFormat, solve } from "./input-panel.js";

function receiverFor(fileName: string): Receiver {
  if (isZipName(fileName)) return classReceiver;
  return /\.(out|ans)$/i.test(fileName) ? yours.receiver : input.receiver;
}

acceptDropped([input.receiver, yours.receiver, classReceiver], receiverFor);
for (const format of JSON.parse(decodeURIComponent(`${document.body.dataset.formats}`))) {
  offerFormat(format);
  offerSuite(format.name);
}
// An input is there if it was kept from before Back or Reload.
if (input.text !== "") void solve();
