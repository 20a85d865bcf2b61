//! The naive twin's legal moves, and the setups that they lead to.

use shogi_core::{Color, Coordinates, Move, Piece, Square};
use shogi_variants::{CheckRule, ForcedPromotion, PromotionTrigger, Purpose};

use super::Naive;

impl<'a> Naive<'a> {
    fn royals(&self, color: Color) -> Vec<Square> {
        let is_royal = |it: Piece| it.color == color && self.rules.piece(it.kind).unwrap().royal;
        self.setup.pieces().filter(|&(_, it)| is_royal(it)).map(|(square, _)| square).collect()
    }

    fn is_attacked(&self, square: Square, by: Color) -> bool {
        self.setup
            .pieces()
            .any(|(from, it)| it.color == by && self.reach(from, Purpose::Move).contains(&square))
    }

    fn guarded_royal(&self, color: Color) -> Option<Square> {
        let royals = self.royals(color);
        (royals.len() == 1 && self.rules.endings.check != CheckRule::MayIgnore).then(|| royals[0])
    }

    fn is_in_check(&self, color: Color) -> bool {
        self.guarded_royal(color).is_some_and(|it| self.is_attacked(it, !color))
    }

    fn kings_face(&self) -> bool {
        self.rules.facing_kings
            && self.royals(Color::Black).into_iter().any(|one| {
                self.royals(Color::White).into_iter().any(|other| {
                    let ranks = one.rank().min(other.rank()) + 1..one.rank().max(other.rank());
                    let is_between =
                        |it: Square| it.file() == one.file() && ranks.contains(&it.rank());
                    one.file() == other.file() && !self.setup.pieces().any(|(it, _)| is_between(it))
                })
            })
    }

    fn is_en_passant(&self, from: Square, to: Square) -> bool {
        self.setup.en_passant == Some(to)
            && self.rules.piece(self.setup.piece_at(from).unwrap().kind).unwrap().en_passant
            && self.reach(from, Purpose::Move).contains(&to)
    }

    /// For each right of the side to move, the squares from its king to its rook.
    fn castles(&self) -> Vec<Vec<Square>> {
        let (us, rooks) = (self.setup.side_to_move, self.setup.castling.iter());
        let line = |&rook: &Square| {
            let king = Piece::new(us, self.rules.castling.unwrap().king);
            let (king, _) = self.setup.pieces().find(|&(_, it)| it == king).unwrap();
            let files = king.file().min(rook.file())..=king.file().max(rook.file());
            let mut line: Vec<_> =
                files.filter_map(|file| Square::new(file, king.rank())).collect();
            line.sort_by_key(|it| it.file().abs_diff(king.file()));
            line
        };
        rooks.filter(|&&rook| self.owner(rook) == Some(us)).map(line).collect()
    }

    fn put(&mut self, square: Square, piece: Option<Piece>) -> Option<Piece> {
        let old = self.setup.piece_at(square);
        self.setup.set_piece_at(square, piece).unwrap();
        old
    }

    pub fn after(&self, mv: Move) -> Naive<'a> {
        let (us, to, mut next) = (self.setup.side_to_move, mv.destination(), self.clone());
        let held_as = |kind| self.variant.piece(kind).unwrap().held_as();
        (next.setup.side_to_move, next.setup.en_passant, next.setup.lion_square) =
            (!us, None, None);
        next.setup.move_number += 1;
        next.setup.halfmove_clock += u16::from(
            self.rules.move_count.is_some() || self.rules.coordinates != Coordinates::Shogi,
        );
        if let Move::Drop { kind, .. } = mv {
            let held = held_as(kind).unwrap();
            next.setup.set_in_hand(us, held, self.setup.in_hand(us, held) - 1);
            next.put(to, Some(Piece::new(us, kind)));
            return next;
        }
        let from = mv.origin().unwrap();
        let piece = next.put(from, None).unwrap();
        let rules = self.rules.piece(piece.kind).unwrap();
        let passed = (mv.via().is_none() && self.is_en_passant(from, to))
            .then(|| self.shifted(to, us, (0, -1)).unwrap());
        let landings = [mv.via(), passed, Some(to)].into_iter().flatten();
        let victims: Vec<Piece> = landings.clone().filter_map(|it| next.put(it, None)).collect();
        for held in victims.iter().filter_map(|it| held_as(it.kind)) {
            next.setup.set_in_hand(us, held, next.setup.in_hand(us, held) + 1);
        }
        let kind = mv.promotion_choice().or(rules.promotes_to.filter(|_| mv.is_promotion()));
        next.put(to, Some(Piece::new(us, kind.unwrap_or(piece.kind))));
        if let Some(castling) = self.rules.castling {
            let steps = usize::from(castling.steps);
            for line in self
                .castles()
                .iter()
                .filter(|it| mv == Move::Board { from: it[0], to: it[steps], promote: false })
            {
                let rook = next.put(line[line.len() - 1], None);
                next.put(line[steps - 1], rook);
            }
            let keeps_king = |color| {
                victims.iter().chain([&piece]).all(|&it| it != Piece::new(color, castling.king))
            };
            next.setup.castling.retain(|&rook| {
                rook != from
                    && landings.clone().all(|it| it != rook)
                    && keeps_king(self.owner(rook).unwrap())
            });
        }
        if rules.resets_count || !victims.is_empty() {
            next.setup.halfmove_clock = 0;
        }
        let is_double_step = self.shifted(from, us, (0, 2)) == Some(to)
            && mv.via().is_none()
            && victims.is_empty()
            && self.has_double_step(self.lender(from, piece), us, from);
        if let Some(crossed) =
            self.shifted(from, us, (0, 1)).filter(|&it| is_double_step && self.owner(it).is_none())
        {
            next.setup.en_passant = Some(crossed);
            let is_ready = next
                .setup
                .pieces()
                .any(|(at, it)| it.color != us && next.is_en_passant(at, crossed));
            next.setup.en_passant = is_ready.then_some(crossed);
        }
        next
    }

    /// The moves along one path, with each promotion that is allowed.
    fn promotions(
        &self,
        from: Square,
        via: Option<Square>,
        to: Square,
        captures: bool,
    ) -> Vec<Move> {
        let (piece, rule) = (self.setup.piece_at(from).unwrap(), self.rules.promotion);
        let depth = |it: Square| {
            if piece.color == Color::Black { it } else { it.flipped(self.setup.size()) }.rank()
        };
        let (starts_in, ends_in, is_dead) =
            (depth(from) <= rule.zone, depth(to) <= rule.zone, self.is_dead(piece, to));
        let may_promote = match rule.when {
            PromotionTrigger::Zone => starts_in || ends_in,
            PromotionTrigger::EntryOrCapture => {
                (ends_in && !starts_in) || (captures && starts_in) || (is_dead && depth(to) == 1)
            }
            PromotionTrigger::Capture => captures,
            _ => true,
        };
        let plain = |promote| {
            via.map_or(Move::Board { from, to, promote }, |via| Move::TwoLeg {
                from,
                via,
                to,
                promote,
            })
        };
        let rules = self.rules.piece(piece.kind).unwrap();
        let chosen =
            rules.promotion_choices.iter().map(|&kind| Move::Promotion { from, via, to, kind });
        let mut moves: Vec<Move> =
            chosen.chain(rules.promotes_to.map(|_| plain(true))).filter(|_| may_promote).collect();
        let is_forced = rule.forced == ForcedPromotion::Always
            || (rule.forced == ForcedPromotion::WhenStuck && is_dead);
        if moves.is_empty() || !is_forced {
            moves.push(plain(false));
        }
        moves
    }

    fn board_moves(&self) -> Vec<Move> {
        let us = self.setup.side_to_move;
        let mut moves = Vec::new();
        for (from, piece) in self.setup.pieces().filter(|(_, it)| it.color == us) {
            let is_prey =
                |&to: &Square| self.owner(to) == Some(!us) || self.is_en_passant(from, to);
            let quiet = self
                .reach(from, Purpose::Capture)
                .into_iter()
                .filter(|&to| self.owner(to).is_none());
            for to in quiet.chain(self.reach(from, Purpose::Move).into_iter().filter(is_prey)) {
                moves.extend(self.promotions(from, None, to, is_prey(&to)));
            }
            for (via, to) in self.two_leg_paths(from, piece) {
                let captures = [via.unwrap(), to].iter().any(|&it| self.owner(it) == Some(!us));
                moves.extend(self.promotions(from, via, to, captures));
            }
        }
        for line in self.castles() {
            let (steps, mut lifted) =
                (usize::from(self.rules.castling.unwrap().steps), self.clone());
            lifted.put(line[0], None);
            let is_safe = self.guarded_royal(us).is_none()
                || !line[..steps].iter().any(|&it| lifted.is_attacked(it, !us));
            if is_safe && line[1..line.len() - 1].iter().all(|&it| self.owner(it).is_none()) {
                moves.push(Move::Board { from: line[0], to: line[steps], promote: false });
            }
        }
        moves
    }

    fn drops(&self) -> Vec<Move> {
        let us = self.setup.side_to_move;
        let mut moves = Vec::new();
        for (held, _) in self.setup.hand(us) {
            let back = self.rules.piece(held).unwrap().promotes_to.filter(|&it| {
                self.rules.drops.either_face
                    && self.variant.piece(it).unwrap().held_as() == Some(held)
            });
            for kind in back.into_iter().chain([held]) {
                let (piece, rules) = (Piece::new(us, kind), self.rules.piece(kind).unwrap());
                let is_allowed = |&to: &Square| {
                    let on_file = self
                        .setup
                        .pieces()
                        .filter(|&(at, it)| it == piece && at.file() == to.file());
                    self.owner(to).is_none()
                        && self.may_stand(piece, to)
                        && self.is_in(rules.drop_region.as_ref(), us, to)
                        && (self.rules.drops.on_dead_squares || !self.is_dead(piece, to))
                        && rules.file_limit.is_none_or(|limit| on_file.count() < limit.into())
                };
                moves.extend(
                    self.setup
                        .size()
                        .squares()
                        .filter(is_allowed)
                        .map(|to| Move::Drop { kind, to }),
                );
            }
        }
        moves
    }

    fn is_legal(&self, mv: Move) -> bool {
        let (us, next) = (self.setup.side_to_move, self.after(mv));
        let may_not_mate = matches!(mv, Move::Drop { kind, .. } if self.rules.piece(kind).unwrap().no_drop_mate)
            && self.rules.endings.check == CheckRule::MustAnswer;
        let is_safe = !next.is_in_check(us) && !next.kings_face();
        is_safe && !(may_not_mate && next.is_in_check(!us) && next.legal_moves().is_empty())
    }

    /// They come sorted.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = [self.board_moves(), self.drops()].concat();
        moves.sort();
        moves.dedup();
        moves.retain(|&mv| self.is_legal(mv));
        moves
    }
}
