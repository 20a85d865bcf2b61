// Opens a record or a position on its screen. What was open there stays on the shelf.

import type { Document } from "../library/protocol";
import { type Draft, drafts } from "../state/draft";
import { goTo, studies } from "../state/study";
import { closeDialog } from "./Dialog";
import { show } from "./route";

export function studyDocument(document: Document, node = 0) {
  closeDialog();
  studies.open(studies.add(document));
  goTo(node);
  show("study");
}

export function editPosition(draft: Draft) {
  closeDialog();
  drafts.open(drafts.addBlank(draft));
  show("editor");
}
