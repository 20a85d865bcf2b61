//! The topics on what a player may do in a turn.

use shogi_core::Color;
use shogi_variants::{Castling, Definition, ForcedPromotion, PromotionTrigger};

use super::{Paragraph, names};
use crate::family::Look;

pub fn moving(rules: &Definition, out: &mut Paragraph) {
    let first = out.side(rules, rules.start.side_to_move);
    out.add(
        format!("{first} moves first, and the players take turns."),
        format!("{first}から交互に一手ずつ指します。"),
    );
    match Look::of(rules) {
        Look::Shogi => out.add(
        "A piece belongs to the player it points away from, and captures by landing on an enemy.",
        "駒は相手の方を向けて置きます。相手の駒があるマスに進むと、その駒を取れます。",
    ),
        Look::Chess => out.add("A piece captures by landing on an enemy.", "相手の駒があるマスに進むと、その駒を取れます。"),
        Look::Xiangqi => out.add(
            "The pieces stand on the points where the lines cross, and capture by landing on an enemy.",
            "駒は線の交点に置きます。相手の駒がある点に進むと、その駒を取れます。",
        ),
    }
    if Color::ALL.into_iter().any(|color| rules.start.hand(color).next().is_some()) {
        out.add("Each player starts with pieces in hand.", "はじめから持ち駒があります。");
    }
}

pub fn river_and_palaces(rules: &Definition, out: &mut Paragraph) {
    if Look::of(rules) == Look::Xiangqi {
        out.add(
            "The river divides the board in two, and the diagonal lines mark each side's palace. \
             The general and the advisors stay in the palace. Elephants never cross the river, and \
             a soldier that has crossed it may also step sideways.",
            "盤は河で二つに分かれ、斜めの線があるところが九宮です。帥（將）と仕（士）は九宮から出られません。\
             相（象）は河を渡れず、兵（卒）は河を渡ると横にも進めます。",
        );
    }
    if rules.facing_kings {
        out.add(
            "No move may leave the two generals on one file with nothing between them.",
            "帥と將が、間に駒のないまま同じ筋で向かい合う手は指せません。",
        );
    }
}

pub fn castling(rules: &Definition, out: &mut Paragraph) {
    let Some(Castling { steps, .. }) = rules.castling else { return };
    out.add(
        format!("The king may go {steps} squares towards a rook, which lands on the last square that the king crossed."),
        format!("キングをルークの方へ{steps}マス動かし、キングが最後に通ったマスにそのルークを移せます。"),
    );
    out.add(
        "Neither may have moved before, the squares between them must be empty, and the king may \
         not start on, cross or reach an attacked square. To castle here, move the king.",
        "どちらもまだ動いておらず、間に駒がなく、キングのいるマス、通るマス、着くマスに相手の利きがないことが条件です。\
         このページでは、キングを動かすとキャスリングになります。",
    );
}

pub fn en_passant(rules: &Definition, out: &mut Paragraph) {
    if rules.pieces.iter().any(|piece| piece.en_passant) {
        out.add(
            "A pawn on its second rank may go two squares forward. On the very next move, an \
             enemy pawn that attacks the crossed square may go there and capture it.",
            "手前から二段目のポーンは、前に二マス進めます。その直後の一手に限り、\
             通過したマスに利いている相手のポーンは、そこへ進んでそのポーンを取れます。",
        );
    }
}

pub fn borrowed_moves(rules: &Definition, out: &mut Paragraph) {
    if rules.borrowed_moves {
        out.add(
            "A piece with a friendly piece directly behind it moves as that piece does, and not \
             in its own way.",
            "すぐ後ろに味方の駒があるときは、自分の動きではなく、その駒の動きになります。",
        );
    }
}

pub fn promoting(rules: &Definition, out: &mut Paragraph) {
    if Look::of(rules) == Look::Chess {
        return promoting_pawns(rules, out);
    }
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

fn promoting_pawns(rules: &Definition, out: &mut Paragraph) {
    let kinds =
        rules.pieces.iter().flat_map(|it| it.promotes_to.iter().chain(&it.promotion_choices));
    // Crazyhouse's promoted queen goes by the queen's name.
    let choices = out.any_of(kinds.filter_map(|kind| rules.piece(kind.unpromoted())));
    out.add(
        format!("A pawn that reaches the far rank must become a {choices}."),
        format!("いちばん奥の段に着いたポーンは、必ず昇格します。昇格先は{choices}です。"),
    );
}

pub fn dropping(rules: &Definition, out: &mut Paragraph) {
    if rules.drops.hand.is_empty() {
        return out.add("A captured piece leaves the game.", "取った駒は使えません。");
    }
    out.add(
        "A captured piece goes to your hand. Instead of moving, you may drop it on an empty square.",
        "取った駒は持ち駒になり、駒を動かす代わりに空いたマスに打てます。",
    );
    if Look::of(rules) == Look::Chess {
        return out.add(
            "A promoted piece goes to the hand as a pawn. A pawn may not be dropped on the first or last rank.",
            "昇格した駒は、取られるとポーンに戻ります。ポーンは、いちばん手前と奥の段には打てません。",
        );
    }
    if rules.drops.either_face {
        out.add("It may be dropped either way up.", "表と裏のどちらでも打てます。");
    } else {
        out.add("It is dropped unpromoted.", "打つときは成る前の状態です。");
    }
    if !rules.drops.on_dead_squares {
        out.add("It must be able to move from there.", "行き所のないマスには打てません。");
    }
    for piece in &rules.pieces {
        let (name, kanji) = names(piece);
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

pub fn lions(rules: &Definition, out: &mut Paragraph) {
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
