//! The laws, in variants that are made up at random.

use proptest::collection::vec;
use proptest::prelude::{Strategy, any};
use proptest::sample::{Index, select};
use proptest::{option, proptest};
use shogi_core::{Color, Piece, PieceKind, Rules, Setup, Size, Square, Strictness};
use shogi_variants::{
    CheckRule, Definition, ForcedPromotion, InvalidDefinition, PieceDefinition, PromotionTrigger,
    Variant, VariantPosition,
};

use crate::laws::assert_laws;
use crate::seeded;

const TERMS: &[&str] = &[
    "fW", "W", "F", "K", "fF", "bF", "sW", "blF", "R", "B", "fR", "vR", "brB", "W2", "fF3", "D",
    "fD", "A", "N", "ffN", "fsN", "H", "fG", "C", "bhZ", "L", "fW!", "fF!",
];

/// The first is royal. Each of the next four may turn to any of the others.
pub const KINDS: [&str; 8] = ["K", "A", "B'", "C!", "+A", "+B'", "+C!", "+K"];

pub fn kind(place: usize) -> PieceKind {
    KINDS[place].parse().unwrap()
}

pub fn one_in(n: u32) -> impl Strategy<Value = bool> {
    proptest::bool::weighted(1.0 / f64::from(n))
}

fn piece(place: usize) -> impl Strategy<Value = PieceDefinition> {
    let limits = (option::weighted(0.3, 1..3_u8), one_in(2), one_in(4));
    let turned = option::weighted(0.7, 1..KINDS.len());
    (vec(select(TERMS), 1..4), turned, limits).prop_map(move |(terms, turned, limits)| {
        let mut piece =
            PieceDefinition::new(kind(place), format!("piece {place}"), terms.join(" "));
        piece.royal = KINDS[place].ends_with('K');
        let turned = turned.filter(|&to| to != place && place <= 4);
        piece.promotes_to = turned.map(kind).filter(|to| !piece.royal || *to == kind(0).promoted());
        (piece.file_limit, piece.no_drop_mate, piece.minor) = limits;
        piece
    })
}

/// Two kings in opposite corners, and other pieces anywhere.
fn start() -> impl Strategy<Value = Setup> {
    let placements = vec((any::<Index>(), select(&Color::ALL), 1..KINDS.len() - 1), 0..14);
    (1..9_u8, 3..9_u8, placements).prop_map(|(files, ranks, placements)| {
        let size = Size::new(files, ranks).unwrap();
        let squares: Vec<Square> = size.squares().collect();
        let others =
            placements.iter().map(|(at, color, place)| (*at.get(&squares), *color, *place));
        let kings = [(squares[0], Color::White, 0), (squares[squares.len() - 1], Color::Black, 0)];
        let mut setup = Setup::empty(size);
        for (square, color, place) in others.chain(kings) {
            setup.set_piece_at(square, Some(Piece::new(color, kind(place)))).unwrap();
        }
        setup
    })
}

pub fn definition() -> impl Strategy<Value = Definition> {
    use {CheckRule as Check, ForcedPromotion as Forced, PromotionTrigger as When};
    let promotion = (
        select(&[When::Zone, When::Zone, When::EntryOrCapture, When::Capture, When::EveryMove]),
        1..4_u8,
        select(&[Forced::WhenStuck, Forced::Always, Forced::Never]),
    );
    let checks = &[Check::MustAnswer, Check::MustAnswer, Check::MayIgnore, Check::Wins];
    let endings = (select(checks), one_in(8), one_in(6));
    let drops = (0..4_usize, one_in(4), one_in(3), 0..3_u8);
    let pieces: Vec<_> = (0..KINDS.len()).map(piece).collect();
    (start(), pieces, promotion, endings, drops, one_in(5)).prop_map(
        |(start, pieces, promotion, endings, drops, borrowed_moves)| {
            let mut rules = Definition::new("invented", start);
            rules.pieces = pieces;
            (rules.promotion.when, rules.promotion.zone, rules.promotion.forced) = promotion;
            (rules.endings.check, rules.endings.try_rule, rules.endings.bare_king) = endings;
            let (hand_kinds, either_face, on_dead_squares, in_hand) = drops;
            rules.drops.hand = (1..=hand_kinds).map(kind).collect();
            (rules.drops.either_face, rules.drops.on_dead_squares) = (either_face, on_dead_squares);
            for color in Color::ALL {
                (1..=hand_kinds).for_each(|it| rules.start.set_in_hand(color, kind(it), in_hand));
            }
            rules.lion_trading = hand_kinds == 0;
            rules.borrowed_moves = borrowed_moves;
            rules
        },
    )
}

pub fn accepted(definitions: impl Strategy<Value = Definition>) -> impl Strategy<Value = Variant> {
    definitions.prop_filter_map("refused", |definition| match Variant::new(definition) {
        Ok(variant) => Some(variant),
        Err(InvalidDefinition::Start { .. }) => None,
        Err(InvalidDefinition::Field { field: "drops.hand" | "castling", .. }) => None,
        Err(why) => panic!("{why}"),
    })
}

/// Strict if `position` passes that.
pub fn strictness_of(position: &VariantPosition) -> Strictness {
    match position.with_setup(&position.to_setup(), Strictness::Strict) {
        Ok(_) => Strictness::Strict,
        Err(_) => Strictness::Lenient,
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_laws_hold_throughout_a_game(variant in accepted(definition()), choices in vec(any::<Index>(), 16)) {
        let mut position = VariantPosition::new(&variant);
        let strictness = strictness_of(&position);
        for choice in choices {
            assert_laws(&position, strictness);
            let moves = position.legal_moves();
            if moves.is_empty() {
                break;
            }
            position.play(*choice.get(&moves))?;
        }
    }

    #[test]
    fn a_definition_survives_its_file_and_serde(variant in accepted(definition())) {
        assert_eq!(Variant::from_toml(&variant.to_toml())?, variant);
        assert_eq!(serde_json::from_str::<Variant>(&serde_json::to_string(&variant)?)?, variant);
    }
}
