//! The topics on how a game ends.

use shogi_core::{Color, RepetitionResult};
use shogi_variants::{CannotMate, CheckRule, Definition, Stalemate};

use super::{Paragraph, names};
use crate::family::Look;

pub fn winning(rules: &Definition, out: &mut Paragraph) {
    let royals = || rules.pieces.iter().filter(|piece| piece.royal);
    let Some(king) = royals().next() else { return };
    let (name, mut kanji) = names(king);
    if Look::of(rules) == Look::Xiangqi {
        kanji = "帥（將）";
    }
    let check = if Look::of(rules) == Look::Chess { "チェック" } else { "王手" };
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
            format!("{check}は必ず防がなければなりません。相手の{kanji}を詰ませれば勝ちです。"),
        ),
    }
    for heir in royals().skip(1) {
        let (second, second_kanji) = names(heir);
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
    if rules.shatranj_bare_king {
        out.add(
            format!("A player left with a bare {name} loses, unless the next move bares the other {name} too, which draws."),
            format!("{kanji}だけになると負けです。ただし、次の一手で相手も{kanji}だけにすれば引き分けです。"),
        );
    }
    if rules.stalemate == Stalemate::Loses {
        out.add("A player with no legal move loses.", "指せる手がなくなると負けです。");
    }
}

pub fn drawing(rules: &Definition, out: &mut Paragraph) {
    if rules.stalemate == Stalemate::Draws {
        out.add(
            "Stalemate is a draw: the player to move has no legal move, but is not in check.",
            "チェックされていないのに指せる手がないとき（ステイルメイト）は引き分けです。",
        );
    }
    if let Some(moves) = rules.move_count.map(|plies| plies / 2) {
        let (english, japanese) = match rules.pieces.iter().find(|it| it.resets_count).map(names) {
            Some((name, kanji)) => (format!(" or a {name} move"), format!("ず、{kanji}も動かさ")),
            None => Default::default(),
        };
        out.add(
            format!(
                "The game is drawn after {moves} moves by each side without a capture{english}."
            ),
            format!("駒を取ら{japanese}ないまま双方が{moves}手ずつ指すと引き分けです。"),
        );
    }
    if rules.insufficient_material {
        too_few_pieces(rules, out);
    }
}

fn too_few_pieces(rules: &Definition, out: &mut Paragraph) {
    let with =
        |weakness| rules.pieces.iter().filter(move |it| !it.royal && it.cannot_mate == weakness);
    if with(Some(CannotMate::Ever)).next().is_some() {
        let strong = out.any_of(with(None));
        return out.add(
            format!("It is also drawn when neither side has a {strong}."),
            format!("双方に{strong}が一つもなくなっても引き分けです。"),
        );
    }
    let weak = out.any_of(with(Some(CannotMate::Alone)));
    out.add(
        format!("It is also drawn when the kings are alone, or have only one {weak} beside them."),
        format!("キングだけになるか、ほかの駒が一つ（{weak}）だけになっても引き分けです。"),
    );
    for (name, kanji) in with(Some(CannotMate::OnOneColor)).map(names) {
        out.add(
            format!("So it is with only {name}s that all stand on one colour."),
            format!("ほかの駒が、同じ色のマスにいる{kanji}だけのときも同じです。"),
        );
    }
}

pub fn repetition(rules: &Definition, out: &mut Paragraph) {
    let (times, black) = (rules.repetition.occurrences, out.side(rules, Color::Black));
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
    if rules.perpetual_chase_loses {
        out.add(
            "So does one who chased the same piece with every move, by threatening to take it \
             unprotected, or to take a chariot with a horse or cannon. A general or a soldier may \
             chase. If both players checked, or both chased, it is a draw.",
            "同じ駒を毎手追い続けた側も負けです。追うとは、紐のない駒に取りをかけるか、馬か炮で車に取りをかけることです。\
             帥（將）と兵（卒）は追ってもかまいません。双方が王手を続けたときや、双方が追い続けたときは引き分けです。",
        );
    }
}

pub fn declaring(rules: &Definition, out: &mut Paragraph) {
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
