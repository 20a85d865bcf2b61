// The frame around the screens.

import { effect } from "@preact/signals";
import { type ComponentChildren, type FunctionComponent, render } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { DailyScreen } from "../daily/DailyScreen";
import { PuzzleScreen } from "../daily/PuzzleScreen";
import { EditorScreen } from "../editor/EditorScreen";
import { reasonOf } from "../library/instance";
import { PlayScreen } from "../play/PlayScreen";
import { RulesScreen } from "../rules/RulesScreen";
import { settings } from "../state/settings";
import { acceptDropsAndPastes } from "../study/opening";
import { StudyScreen } from "../study/StudyScreen";
import { Button, Icon } from "./controls";
import { OpenDialog, openDialog } from "./Dialog";
import { Notice, StorageWarnings } from "./notices";
import { SCREENS, type Screen, screen } from "./route";
import { SettingsForm } from "./Settings";
import { capitalised } from "./wording";

const CONTENT: Record<Screen, FunctionComponent> = {
  play: PlayScreen,
  daily: DailyScreen,
  puzzle: PuzzleScreen,
  study: StudyScreen,
  editor: EditorScreen,
  rules: RulesScreen,
};

/** An error boundary: a screen that fails shows why, and the others keep working. */
function Guarded({ children }: { children: ComponentChildren }) {
  const [error] = useErrorBoundary();
  return error ? <p class="warning">This screen cannot be shown: {reasonOf(error)}</p> : children;
}

function App() {
  const Content = CONTENT[screen.value];
  return (
    <>
      <header>
        <h1>
          <span lang="ja">将棋</span> Shogi
        </h1>
        <nav>
          {SCREENS.map((it) => (
            <a key={it} href={`#${it}`} aria-current={it === screen.value ? "page" : undefined}>
              {capitalised(it)}
            </a>
          ))}
        </nav>
        <Button label="Settings" onClick={() => openDialog("Settings", <SettingsForm />)}>
          <Icon name="settings" />
        </Button>
      </header>
      <StorageWarnings />
      <Guarded key={screen.value}>
        <Content />
      </Guarded>
      <OpenDialog />
      <Notice />
    </>
  );
}

export function start() {
  effect(() => {
    document.documentElement.dataset.theme = settings.value.theme;
    document.title = `${capitalised(screen.value)} · Shogi`;
  });
  acceptDropsAndPastes();
  render(<App />, document.body.appendChild(document.createElement("div")));
}
