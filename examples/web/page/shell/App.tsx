// The frame around the screens.

import { effect } from "@preact/signals";
import { type ComponentChildren, type FunctionComponent, render } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { DailyScreen } from "../daily/DailyScreen";
import { PuzzleScreen } from "../daily/PuzzleScreen";
import { EditorScreen } from "../editor/EditorScreen";
import { reasonOf } from "../library/instance";
import { language, t } from "../library/language";
import { PlayScreen } from "../play/PlayScreen";
import { RulesScreen } from "../rules/RulesScreen";
import { ShelfScreen } from "../shelf/ShelfScreen";
import { migrate } from "../state/migration";
import { settings } from "../state/settings";
import { acceptDropsAndPastes, followLinks } from "../study/incoming";
import { StudyScreen } from "../study/StudyScreen";
import { Button, Icon } from "./controls";
import { OpenDialog, openDialog } from "./Dialog";
import { Notice } from "./notices";
import { SCREENS, type Screen, screen } from "./route";
import { SettingsForm } from "./Settings";
import { StorageWarnings } from "./StorageWarnings";

const CONTENT: Record<Screen, [FunctionComponent, english: string, japanese: string]> = {
  play: [PlayScreen, "Play", "対局"],
  daily: [DailyScreen, "Daily", "今日"],
  puzzle: [PuzzleScreen, "Puzzle", "詰将棋"],
  study: [StudyScreen, "Study", "検討"],
  editor: [EditorScreen, "Editor", "編集"],
  rules: [RulesScreen, "Rules", "ルール"],
  shelf: [ShelfScreen, "Shelf", "保存棚"],
};

const titleOf = (it: Screen) => t(CONTENT[it][1], CONTENT[it][2]);

/** An error boundary: a screen that fails shows why, and the others keep working. */
function Guarded({ children }: { children: ComponentChildren }) {
  const [error] = useErrorBoundary();
  const apology = t("This screen cannot be shown:", "この画面を表示できません:");
  return error ? (
    <p class="warning">
      {apology} {reasonOf(error)}
    </p>
  ) : (
    children
  );
}

function App() {
  const [Content] = CONTENT[screen.value];
  const settingsTitle = t("Settings", "設定");
  return (
    <>
      <header>
        <h1>
          <span lang="ja">将棋</span> {t("Shogi", "")}
        </h1>
        <nav>
          {SCREENS.map((it) => (
            <a key={it} href={`#${it}`} aria-current={it === screen.value ? "page" : undefined}>
              {it === "shelf" && <Icon name="shelf" />}
              <span>{titleOf(it)}</span>
            </a>
          ))}
        </nav>
        <Button label={settingsTitle} onClick={() => openDialog(settingsTitle, <SettingsForm />)}>
          <Icon name="settings" />
        </Button>
      </header>
      <StorageWarnings />
      <Guarded key={screen.value + language.value}>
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
    document.documentElement.lang = t("en", "ja");
    document.title = `${titleOf(screen.value)} · ${t("Shogi", "将棋")}`;
  });
  migrate();
  acceptDropsAndPastes();
  followLinks();
  render(<App />, document.body.appendChild(document.createElement("div")));
}
