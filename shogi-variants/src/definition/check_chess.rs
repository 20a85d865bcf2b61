//! Finding the faults in a definition's regions, sides and other rules of the chess family.

use shogi_core::{PieceKind, Setup};

use super::check::check_name;
use super::{Castling, Definition, InvalidDefinition, PieceDefinition, clipped};

/// The most regions in a variant.
const REGION_LIMIT: usize = 64;
/// The most entries in one piece's `regional-moves`.
const REGIONAL_MOVES_LIMIT: usize = 16;

impl Definition {
    pub(super) fn check_chess_rules(&self) -> Result<(), InvalidDefinition> {
        self.check_regions().map_err(|why| InvalidDefinition::field("regions", why))?;
        self.check_sides().map_err(|why| InvalidDefinition::field("sides", why))?;
        for piece in &self.pieces {
            self.check_piece_regions(piece)?;
            self.check_other_kinds(piece)?;
        }
        if let Some(castling) = self.castling {
            self.check_castling(castling)
                .map_err(|why| InvalidDefinition::field("castling", why))?;
        }
        if self.move_count.is_some_and(|plies| !(1..=Setup::MAX_HALFMOVE_CLOCK).contains(&plies)) {
            let problem = format!("it must be from 1 to {}", Setup::MAX_HALFMOVE_CLOCK);
            return Err(InvalidDefinition::field("move-count", problem));
        }
        if self.shatranj_bare_king && self.endings.bare_king {
            let problem = "it cannot go with `endings.bare-king`, which is chu's rule";
            return Err(InvalidDefinition::field("shatranj-bare-king", problem));
        }
        Ok(())
    }

    fn check_regions(&self) -> Result<(), String> {
        if self.regions.len() > REGION_LIMIT {
            return Err(format!("there may be {REGION_LIMIT} at most"));
        }
        for (name, region) in &self.regions {
            if let Some(why) = check_name(name).err().or_else(|| region.fault(self.start.size())) {
                return Err(format!("`{}`: {why}", clipped(name)));
            }
        }
        Ok(())
    }

    fn check_sides(&self) -> Result<(), String> {
        for [first, second] in [&self.sides.english, &self.sides.japanese] {
            check_name(first).and(check_name(second))?;
            if first == second {
                return Err(format!("both are called {first}"));
            }
        }
        Ok(())
    }

    fn check_piece_regions(&self, piece: &PieceDefinition) -> Result<(), InvalidDefinition> {
        if piece.regional_moves.len() > REGIONAL_MOVES_LIMIT {
            let problem = format!("there may be {REGIONAL_MOVES_LIMIT} entries at most");
            return Err(piece.fault("regional-moves", problem));
        }
        let own = [
            ("region", &piece.region),
            ("drop-region", &piece.drop_region),
            ("double-step", &piece.double_step),
            ("may-be-chased-in", &piece.may_be_chased_in),
        ];
        let of_moves = piece.regional_moves.iter().flat_map(|it| [&it.from, &it.to]);
        for (field, name) in own.into_iter().chain(of_moves.map(|name| ("regional-moves", name))) {
            if let Some(name) = name.as_ref().filter(|&name| !self.regions.contains_key(name)) {
                return Err(piece.fault(field, format!("there is no region `{}`", clipped(name))));
            }
        }
        Ok(())
    }

    /// Checks the fields of `piece` that spell a kind.
    fn check_other_kinds(&self, piece: &PieceDefinition) -> Result<(), InvalidDefinition> {
        let choices = &piece.promotion_choices;
        if piece.promotes_to.is_some() && !choices.is_empty() {
            return Err(piece.fault("promotion-choices", "it cannot go with `promotes-to`"));
        }
        for (field, kinds) in [("promotion-choices", choices), ("chased-by", &piece.chased_by)] {
            for (place, &kind) in kinds.iter().enumerate() {
                self.check_exists(kind).map_err(|why| piece.fault(field, why))?;
                if kinds[..place].contains(&kind) {
                    return Err(piece.fault(field, format!("{kind} is listed twice")));
                }
            }
        }
        for &kind in choices {
            self.check_target(piece, kind).map_err(|why| piece.fault("promotion-choices", why))?;
        }
        let Some(alias) = piece.fen_alias else { return Ok(()) };
        let is_taken = |other: &PieceDefinition| {
            other.kind == alias || (other.kind != piece.kind && other.fen_alias == Some(alias))
        };
        match self.pieces.iter().find(|other| is_taken(other)) {
            Some(other) => {
                Err(piece.fault("fen-alias", format!("{alias} spells the {}", other.name)))
            }
            None => Ok(()),
        }
    }

    fn check_castling(&self, Castling { king, rook, steps }: Castling) -> Result<(), String> {
        if !self.check_exists(king)?.royal {
            Err(format!("the king, {king}, must be royal"))
        } else if self.check_exists(rook)?.royal {
            Err(format!("the rook, {rook}, may not be royal"))
        } else if steps < 2 {
            Err("the king must go at least two steps".to_owned())
        } else {
            Ok(())
        }
    }

    pub(super) fn check_exists(&self, kind: PieceKind) -> Result<&PieceDefinition, String> {
        self.piece(kind).ok_or_else(|| format!("there is no piece {kind}"))
    }
}
