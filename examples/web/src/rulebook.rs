//! A variant's rules in a few sentences, worked out from its definition.

use serde::Serialize;
use shogi_core::{Color, Language, RepetitionResult};
use shogi_variants::{CheckRule, Definition, ForcedPromotion, PromotionTrigger, Variant};

use crate::wording::{Answer, pick, say};

#[derive(Serialize)]
pub struct Topic {
    title: &'static str,
    text: String,
}

/// The sentences of one topic.
struct Paragraph {
    language: Language,
    sentences: Vec<String>,
}

impl Paragraph {
    fn add(&mut self, english: impl Into<String>, japanese: impl Into<String>) {
        self.sentences.push(pick(self.language, english.into(), japanese.into()));
    }
}

type Writer = fn(&Definition, &mut Paragraph);

const TOPICS: [(&str, &str, Writer); 8] = [
    ("Moving", "駒を動かす", moving),
    ("Borrowed moves", "後ろの駒の動き", borrowed_moves),
    ("Promoting", "成る", promoting),
    ("Dropping", "持ち駒", dropping),
    ("Lions", "獅子", lions),
    ("Winning", "勝ち負け", winning),
    ("Repetition", "千日手", repetition),
    ("Declaring", "入玉宣言", declaring),
];

/// The topics that apply to the variant called `name`.
pub fn topics(name: &str, language: Language) -> Answer<Vec<Topic>> {
    let variant: Variant = name.parse()?;
    let topic = |(english, japanese, write): (_, _, Writer)| {
        let mut paragraph = Paragraph { language, sentences: Vec::new() };
        write(variant.definition(), &mut paragraph);
        let text = paragraph.sentences.join(pick(language, " ", ""));
        (!text.is_empty()).then(|| Topic { title: pick(language, english, japanese), text })
    };
    Ok(TOPICS.into_iter().filter_map(topic).collect())
}

fn moving(rules: &Definition, out: &mut Paragraph) {
    let first = say(out.language, &rules.start.side_to_move);
    out.add(
        format!("{first} moves first, and the players take turns."),
        format!("{first}から交互に一手ずつ指します。"),
    );
    out.add(
        "A piece belongs to the player it points away from, and captures by landing on an enemy.",
        "駒は相手の方を向けて置きます。相手の駒があるマスに進むと、その駒を取れます。",
    );
}

fn borrowed_moves(rules: &Definition, out: &mut Paragraph) {
    if rules.borrowed_moves {
        out.add(
            "A piece with a friendly piece directly behind it moves as that piece does, and not \
             in its own way.",
            "すぐ後ろに味方の駒があるときは、自分の動きではなく、その駒の動きになります。",
        );
    }
}

fn promoting(rules: &Definition, out: &mut Paragraph) {
    if rules.pieces.iter().all(|piece| piece.promotes_to.is_none()) {
        return;
    }
    match rules.promotion.zone {
        0 => {}
        1 => out.add("The far rank is your promotion zone.", "いちばん奥の一段が敵陣です。"),
        zone => out.add(
            format!("The far {zone} ranks are your promotion zone."),
            format!("奥の{zone}段が敵陣です。"),
        ),
    }
    match rules.promotion.when {
        PromotionTrigger::Capture => {
            return out
                .add("A piece turns over whenever it captures.", "駒を取るたびに裏返ります。");
        }
        PromotionTrigger::EveryMove => {
            return out
                .add("A piece turns over every time it moves.", "駒は動くたびに裏返ります。");
        }
        PromotionTrigger::EntryOrCapture => out.add(
            "A piece can promote when it enters the zone, or captures into, within or out of it. \
             A piece that could not move on gets another chance on the last rank.",
            "敵陣に入るときと、敵陣の中や敵陣から出る手で駒を取るときに成れます。\
             行き所のなくなる駒は、最後の段でも成れます。",
        ),
        _ => out.add(
            "A piece can promote when it moves into, within or out of it.",
            "敵陣に入るとき、敵陣の中で動くとき、敵陣から出るときに成れます。",
        ),
    }
    match rules.promotion.forced {
        ForcedPromotion::Always => out.add("It must do so.", "成れるときは必ず成ります。"),
        ForcedPromotion::Never => out.add("It never has to.", "成らなくてもかまいません。"),
        _ => out.add(
            "It must if it could otherwise never move again.",
            "行き所がなくなるときは必ず成ります。",
        ),
    }
}

fn dropping(rules: &Definition, out: &mut Paragraph) {
    if rules.drops.hand.is_empty() {
        return out.add("A captured piece leaves the game.", "取った駒は使えません。");
    }
    out.add(
        "A captured piece goes to your hand. Instead of moving, you may drop it on an empty square.",
        "取った駒は持ち駒になり、駒を動かす代わりに空いたマスに打てます。",
    );
    if rules.drops.either_face {
        out.add("It may be dropped either way up.", "表と裏のどちらでも打てます。");
    } else {
        out.add("It is dropped unpromoted.", "打つときは成る前の状態です。");
    }
    if !rules.drops.on_dead_squares {
        out.add("It must be able to move from there.", "行き所のないマスには打てません。");
    }
    for piece in &rules.pieces {
        let (name, kanji) = (&piece.name, piece.kanji.as_ref().unwrap_or(&piece.name));
        if let Some(limit) = piece.file_limit {
            let count = if limit == 1 { "one".to_owned() } else { limit.to_string() };
            out.add(
                format!("A {name} may not be dropped on a file where you have {count} already."),
                format!("自分の{kanji}が{limit}枚ある筋に{kanji}は打てません。"),
            );
        }
        if piece.no_drop_mate {
            out.add(
                format!("A {name} may not be dropped to give checkmate."),
                format!("{kanji}を打って詰ませることはできません。"),
            );
        }
    }
}

fn lions(rules: &Definition, out: &mut Paragraph) {
    if rules.pieces.iter().any(|piece| piece.moves.contains(['L', '!'])) {
        out.add(
            "A lion may take two steps in one turn, and capture on each. By stepping back it \
             captures without moving, or passes the turn.",
            "獅子は一手で二歩動け、どちらでも駒を取れます。元のマスに戻れば、居喰いやじっと（パス）になります。",
        );
    }
    if rules.lion_trading {
        out.add(
            "A lion may not capture a protected lion two squares away, unless its first step \
             captures something other than a pawn or go-between. After another piece captures a \
             lion, the reply may capture a lion only with a lion, or on that same square.",
            "足のある獅子を、二マス離れた獅子で取ることはできません。ただし一歩目で歩兵と仲人以外の駒を取るときは取れます（付け喰い）。\
             獅子以外の駒で獅子を取られた直後は、そのマスを除き、獅子以外の駒で獅子を取れません（先獅子）。",
        );
    }
}

fn winning(rules: &Definition, out: &mut Paragraph) {
    let royals = || rules.pieces.iter().filter(|piece| piece.royal);
    let Some(king) = royals().next() else { return };
    let (name, kanji) = (&king.name, king.kanji.as_ref().unwrap_or(&king.name));
    match rules.endings.check {
        CheckRule::MayIgnore => out.add(
            format!("You win by capturing the {name}. A check need not be answered."),
            format!("相手の{kanji}を取れば勝ちです。王手を放置しても反則ではありません。"),
        ),
        CheckRule::Wins => out.add(
            format!("The first player to attack the other's {name} wins."),
            "先に王手をかけた方が勝ちです。",
        ),
        _ => out.add(
            format!(
                "An attack on the {name} is check, and must be answered at once. If nothing \
                 answers it, that is checkmate, and the attacker wins."
            ),
            format!("王手は必ず防がなければなりません。相手の{kanji}を詰ませれば勝ちです。"),
        ),
    }
    for heir in royals().skip(1) {
        let (second, second_kanji) = (&heir.name, heir.kanji.as_ref().unwrap_or(&heir.name));
        out.add(
            format!("A {second} counts as a second {name}: with both, you may lose one."),
            format!("{second_kanji}は二枚目の{kanji}として扱われ、両方あれば片方を取られても負けません。"),
        );
    }
    if rules.endings.try_rule {
        out.add(
            format!("You also win if your {name} stands unattacked on the far rank."),
            format!("自分の{kanji}が、取られずにいちばん奥の段に入っても勝ちです（トライ）。"),
        );
    }
    if rules.endings.bare_king {
        out.add(
            format!("A player left with a bare {name} loses, and two bare ones draw."),
            format!("{kanji}だけになると負けで、双方がそうなら引き分けです（駒枯れ）。"),
        );
    }
    out.add("A player with no legal move loses.", "指せる手がなくなると負けです。");
}

fn repetition(rules: &Definition, out: &mut Paragraph) {
    let (times, black) = (rules.repetition.occurrences, say(out.language, &Color::Black));
    let (english, japanese) = match rules.repetition.result {
        RepetitionResult::BlackLoses => (format!("{black} loses"), format!("{black}の負け")),
        RepetitionResult::RepeaterLoses => {
            ("the player who repeated it loses".into(), "繰り返した側の負け".into())
        }
        _ => ("the game is a draw".into(), "引き分け".into()),
    };
    out.add(
        format!("If a position occurs {times} times, {english}."),
        format!("同じ局面が{times}回現れると{japanese}です。"),
    );
    if rules.repetition.perpetual_check_loses {
        out.add(
            "But a player who gave check all the way loses.",
            "ただし、王手を続けていた場合は、王手をかけた側の負けです。",
        );
    }
}

fn declaring(rules: &Definition, out: &mut Paragraph) {
    if rules.endings.impasse {
        out.add(
            "With your king and ten more pieces in the zone, and no check to answer, you may \
             declare a win. Black needs 28 points there and in hand, and White 27. Rooks and \
             bishops count five, the king none, and the rest one.",
            "玉とほかの十枚以上の駒が敵陣にあり、王手されていなければ、勝ちを宣言できます。\
             敵陣の駒と持ち駒で、先手は28点、後手は27点が必要です。飛車と角は5点、玉は0点、ほかは1点です。",
        );
    }
}
