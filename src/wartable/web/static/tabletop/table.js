// The table's moving parts. Each keeps its own state, and draws it again after the page has been morphed.

import { thinCaptions } from "./captions.js";
import { showDrag } from "./drag.js";
import { showEditor } from "./editor.js";
import { showRuler } from "./ruler.js";

addEventListener("boarddrawn", ({ target }) => thinCaptions(target));

export function showTable() {
  showDrag();
  showRuler();
  showEditor();
}
