//! Chu's pieces and moves, as lishogi writes them in KIF.

use std::fmt;

use shogi_core::{Move, PieceKind, Rules, Square};
use shogi_variants::{AnyPosition, Variant};

use crate::moves::error::Expected;
use crate::moves::japanese::words;
use crate::moves::{ResolveError, candidates};
use crate::text::scan::{Scanner, quoted};

/// Each piece's spelling in SFEN, its cell in a diagram and its name in a move.
#[rustfmt::skip]
const PIECES: [(&str, &str, &str); 39] = [
    ("K", "玉", "玉将"), ("Q", "奔", "奔王"), ("N", "獅", "獅子"),
    ("D", "龍", "龍王"), ("+D", "鷲", "飛鷲"), ("H", "馬", "龍馬"), ("+H", "鷹", "角鷹"),
    ("R", "飛", "飛車"), ("+R", "成龍", "龍王"), ("B", "角", "角行"), ("+B", "成馬", "龍馬"),
    ("V", "竪", "竪行"), ("+V", "牛", "飛牛"), ("M", "横", "横行"), ("+M", "猪", "奔猪"),
    ("A", "反", "反車"), ("+A", "鯨", "鯨鯢"), ("L", "香", "香車"), ("+L", "駒", "白駒"),
    ("O", "麒", "麒麟"), ("+O", "成獅", "獅子"), ("X", "鳳", "鳳凰"), ("+X", "成奔", "奔王"),
    ("E", "象", "醉象"), ("+E", "太", "太子"), ("T", "虎", "盲虎"), ("+T", "鹿", "飛鹿"),
    ("F", "豹", "猛豹"), ("+F", "成角", "小角"), ("G", "金", "金将"), ("+G", "成飛", "金飛車"),
    ("S", "銀", "銀将"), ("+S", "成竪", "竪行"), ("C", "銅", "銅将"), ("+C", "成横", "横行"),
    ("I", "仲", "仲人"), ("+I", "成象", "醉象"), ("P", "歩", "歩兵"), ("+P", "杏", "金将"),
];

/// Other ways to write a cell.
const OTHER_CELLS: [(&str, &str); 6] =
    [("K", "王"), ("D", "竜"), ("+R", "成竜"), ("+P", "成歩"), ("+P", "と"), ("+P", "成金")];

/// Other spellings in the names of moves, with the usual ones.
const SPELLINGS: [(&str, &str); 7] = [
    ("竜", "龍"),
    ("酔", "醉"),
    ("王将", "玉将"),
    ("堅", "竪"),
    ("師", "獅"),
    ("龍玉", "龍王"),
    ("と金", "と"),
];

pub(super) fn is_chu(position: &AnyPosition) -> bool {
    position.variant_name() == "chu"
}

pub(super) fn start() -> AnyPosition {
    Variant::chu().start()
}

fn row_of(kind: PieceKind) -> Option<(&'static str, &'static str, &'static str)> {
    PIECES.into_iter().find(|row| row.0.parse() == Ok(kind))
}

pub(super) fn cell(kind: PieceKind) -> Option<&'static str> {
    row_of(kind).map(|row| row.1)
}

pub(super) fn scan_cell(scanner: &mut Scanner<'_>) -> Option<PieceKind> {
    let mut cells = PIECES.iter().map(|row| (row.0, row.1)).chain(OTHER_CELLS);
    cells.find(|(_, cell)| scanner.eat_word(cell))?.0.parse().ok()
}

/// Whether `name`, in full or in short, can mean `kind`.
fn is_name_of(name: &str, kind: PieceKind, position: &AnyPosition) -> bool {
    let name = SPELLINGS.iter().fold(name.to_owned(), |name, it| name.replace(it.0, it.1));
    let others = OTHER_CELLS.iter().filter(|it| it.0.parse() == Ok(kind)).map(|it| it.1);
    let own = position.names(kind).map(|names| [names.kanji, names.symbol]);
    let listed = row_of(kind).map(|row| [row.1, row.2]);
    let mut names = own.into_iter().chain(listed).flatten().chain(others);
    names.any(|it| it == name || it.strip_prefix('成') == Some(&name))
}

/// One line's worth of a move: all of it, or one of its two legs.
#[derive(Clone, Copy)]
pub(super) struct Leg<'t> {
    /// `None` for 仝.
    to: Option<Square>,
    name: &'t str,
    promote: bool,
    from: Square,
}

fn scan_square(scanner: &mut Scanner<'_>) -> Option<Square> {
    scanner.attempt(|it| Square::new(it.number()?.try_into().ok()?, words::scan_kanji_number(it)?))
}

impl<'t> Leg<'t> {
    pub fn scan(scanner: &mut Scanner<'t>) -> Result<Leg<'t>, Expected> {
        scanner.spaces();
        scanner.take(words::side_of);
        let to = scan_square(scanner);
        if !(scanner.eat('仝') || scanner.eat('同') || to.is_some()) {
            return Err("a square or 仝");
        }
        scanner.spaces();
        let mut name = scanner.take_while(|character| !matches!(character, ' ' | '('));
        // まで marks the last move.
        name = name.strip_suffix("まで").unwrap_or(name);
        let mut promote = false;
        if let Some(piece) = name.strip_suffix("不成") {
            name = piece;
        } else if let Some(piece) = name.strip_suffix('成') {
            (name, promote) = (piece, true);
        }
        scanner.spaces();
        if scanner.eat_word("(居食い)") || scanner.eat_word("(じっと)") {
            promote |= scanner.eat('成');
        }
        scanner.eat_word("まで");
        let from = scanner.attempt(|it| {
            (it.eat_spaced('(') && it.eat_spaced('←')).then_some(())?;
            scan_square(it).filter(|_| it.eat(')'))
        });
        Ok(Leg { to, name, promote, from: from.ok_or("an origin such as （←3二）")? })
    }

    /// The move that ends with this leg, and begins with `first` if it has two.
    pub fn to_move(
        self,
        first: Option<Leg<'_>>,
        position: &AnyPosition,
        previous: Option<Move>,
    ) -> Result<Move, ResolveError> {
        let Leg { from, name, promote, .. } = first.unwrap_or(self);
        let to = self.to.or(previous.map(Move::destination)).ok_or(ResolveError::NoPreviousMove)?;
        if position.piece_at(from).is_some_and(|piece| !is_name_of(name, piece.kind, position)) {
            let (color, piece) = (position.side_to_move(), quoted(name));
            return Err(ResolveError::NoSuchPiece { color, piece, place: format!("on {from}") });
        }
        Ok(match first {
            Some(_) => Move::TwoLeg { from, via: self.from, to, promote: promote || self.promote },
            None => Move::Board { from, to, promote },
        })
    }

    /// Whether `next` can be the second leg after this one.
    pub fn leads_to(self, next: Leg<'_>) -> bool {
        self.to.is_none_or(|via| via == next.from)
    }

    /// The one or two legs of `mv`.
    pub fn of_move(position: &AnyPosition, mv: Move, previous: Option<Move>) -> Vec<Leg<'static>> {
        let kind = candidates::moving_piece(position, mv).ok();
        let name = kind.and_then(row_of).expect("the record's move is chu's").2;
        let squares: Vec<_> =
            mv.origin().into_iter().chain(mv.via()).chain([mv.destination()]).collect();
        let leg = |(index, pair): (usize, &[Square])| Leg {
            // Only a first leg is written 仝, on whose meaning all readers agree.
            to: (index > 0 || previous.map(Move::destination) != Some(pair[1])).then_some(pair[1]),
            name,
            promote: mv.is_promotion() && index + 2 == squares.len(),
            from: pair[0],
        };
        squares.windows(2).enumerate().map(leg).collect()
    }
}

impl fmt::Display for Leg<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let square = |it: Square| format!("{}{}", it.file(), words::kanji_number(it.rank()));
        let to = self.to.map_or("仝".to_owned(), square);
        let promotion = if self.promote { "成" } else { "" };
        write!(f, "{to}{}{promotion} （←{}）", self.name, square(self.from))
    }
}
