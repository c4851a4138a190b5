// The table's moving parts. Each keeps its own state, and draws it again after the page has been morphed.

import { enlargeBases } from "./bases.js";
import { refitHandle, showDrag } from "./drag.js";
import { showEditor } from "./editor.js";
import { showRuler } from "./ruler.js";

addEventListener("boardscaled", ({ target }) => {
  enlargeBases(target);
  refitHandle();
});

export function showTable() {
  showDrag();
  showRuler();
  showEditor();
}
