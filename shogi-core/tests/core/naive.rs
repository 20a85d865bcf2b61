//! The rules once more, as plainly as they can be put: try every move, and look at the result.

use shogi_core::{Color, Move, Piece, PieceKind as Kind, Setup, Size, Square};

fn squares() -> impl Iterator<Item = Square> {
    Size::STANDARD.squares()
}

/// 1 for the rank farthest from `color`.
fn ranks_ahead(square: Square, color: Color) -> u8 {
    if color == Color::Black { square.rank() } else { 10 - square.rank() }
}

fn is_dead(piece: Piece, square: Square) -> bool {
    match piece.kind {
        Kind::PAWN | Kind::LANCE => ranks_ahead(square, piece.color) == 1,
        Kind::KNIGHT => ranks_ahead(square, piece.color) <= 2,
        _ => false,
    }
}

fn attacks(setup: &Setup, from: Square, piece: Piece, to: Square) -> bool {
    let files = to.file() as i8 - from.file() as i8;
    let ranks = to.rank() as i8 - from.rank() as i8;
    let (side, ahead) = (files.abs(), if piece.color == Color::Black { -ranks } else { ranks });
    let distance = side.max(ahead.abs());
    let is_clear = || {
        (1..distance).all(|step| {
            let file = from.file() as i8 + step * files.signum();
            let rank = from.rank() as i8 + step * ranks.signum();
            setup.piece_at(Square::new(file as u8, rank as u8).unwrap()).is_none()
        })
    };
    let straight = || (side == 0 || ahead == 0) && is_clear();
    let diagonal = || side == ahead.abs() && is_clear();
    distance > 0
        && match piece.kind {
            Kind::PAWN => (side, ahead) == (0, 1),
            Kind::LANCE => ahead > 0 && straight(),
            Kind::KNIGHT => (side, ahead) == (1, 2),
            Kind::SILVER => distance == 1 && (ahead == 1 || diagonal()),
            Kind::BISHOP => diagonal(),
            Kind::ROOK => straight(),
            Kind::KING => distance == 1,
            Kind::HORSE => distance == 1 || diagonal(),
            Kind::DRAGON => distance == 1 || straight(),
            _ => distance == 1 && (ahead == 1 || straight()),
        }
}

pub fn attackers(setup: &Setup, square: Square, by: Color) -> Vec<Square> {
    let attacking =
        setup.pieces().filter(|&(from, it)| it.color == by && attacks(setup, from, it, square));
    attacking.map(|(from, _)| from).collect()
}

pub fn checkers(setup: &Setup, color: Color) -> Vec<Square> {
    let king = setup.pieces().find(|&(_, piece)| piece == Piece::new(color, Kind::KING));
    king.map_or(Vec::new(), |(square, _)| attackers(setup, square, !color))
}

pub fn pinned(setup: &Setup, color: Color) -> Vec<Square> {
    let is_pinned = |&square: &Square| {
        let mut without = setup.clone();
        without.set_piece_at(square, None).unwrap();
        checkers(&without, color).len() > checkers(setup, color).len()
    };
    setup
        .pieces()
        .filter(|(_, it)| it.color == color)
        .map(|(square, _)| square)
        .filter(is_pinned)
        .collect()
}

pub fn after(setup: &Setup, mv: Move) -> Setup {
    let (us, mut next) = (setup.side_to_move, setup.clone());
    let kind = match mv {
        Move::Drop { kind, .. } => {
            next.set_in_hand(us, kind, setup.in_hand(us, kind) - 1);
            kind
        }
        _ => {
            let from = mv.origin().unwrap();
            next.set_piece_at(from, None).unwrap();
            let kind = setup.piece_at(from).unwrap().kind;
            if mv.is_promotion() { kind.promoted() } else { kind }
        }
    };
    if let Some(captured) = setup.piece_at(mv.destination()).map(|it| it.kind.unpromoted()) {
        next.set_in_hand(us, captured, setup.in_hand(us, captured) + 1);
    }
    next.set_piece_at(mv.destination(), Some(Piece::new(us, kind))).unwrap();
    next.side_to_move = !us;
    next.move_number += 1;
    next
}

pub fn legal_moves(setup: &Setup) -> Vec<Move> {
    let us = setup.side_to_move;
    let mut moves = Vec::new();
    for (from, piece) in setup.pieces().filter(|(_, piece)| piece.color == us) {
        for to in squares().filter(|&to| attacks(setup, from, piece, to)) {
            if setup.piece_at(to).is_some_and(|it| it.color == us) {
                continue;
            }
            let has_back =
                !piece.kind.is_promoted() && ![Kind::GOLD, Kind::KING].contains(&piece.kind);
            if has_back && ranks_ahead(from, us).min(ranks_ahead(to, us)) <= 3 {
                moves.push(Move::Board { from, to, promote: true });
            }
            if !is_dead(piece, to) {
                moves.push(Move::Board { from, to, promote: false });
            }
        }
    }
    for (kind, _) in setup.hand(us) {
        let piece = Piece::new(us, kind);
        for to in squares().filter(|&to| setup.piece_at(to).is_none() && !is_dead(piece, to)) {
            let has_twin = || setup.pieces().any(|(at, it)| it == piece && at.file() == to.file());
            if kind != Kind::PAWN || !has_twin() {
                moves.push(Move::Drop { kind, to });
            }
        }
    }
    moves.retain(|&mv| {
        let next = after(setup, mv);
        let mates = || !checkers(&next, !us).is_empty() && legal_moves(&next).is_empty();
        checkers(&next, us).is_empty()
            && !(matches!(mv, Move::Drop { kind: Kind::PAWN, .. }) && mates())
    });
    moves
}
