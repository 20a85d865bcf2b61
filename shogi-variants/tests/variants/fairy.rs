//! Variants made up at random with fairy pieces, regions and the rules of chess, against the naive
//! twin.

use proptest::collection::vec;
use proptest::prelude::{Just, Strategy, any};
use proptest::sample::{Index, select, subsequence};
use proptest::{option, proptest};
use shogi_core::{Color, Move, Piece, Rules, Square};
use shogi_variants::{
    Castling, Definition, Region, RegionalMoves, Stalemate, Variant, VariantPosition,
};

use crate::invented::{self, KINDS, accepted, kind, one_in, strictness_of};
use crate::laws::assert_laws;
use crate::naive::Naive;
use crate::{seeded, sorted};

const TERMS: &[&str] = &[
    "mfW cfF", "mfW cfF", "fW", "cK", "mR cpR", "pR", "mB pB", "cpB3", "pR2", "gQ", "mgR", "cgB",
    "nN", "nA", "nD", "cnH", "mnC", "nZ", "NN", "mNN", "N2", "DD", "pNN", "gDD", "nNN", "pnAA",
    "cR2", "R", "sW", "L", "fW!",
];
const REGIONS: [&str; 3] = ["home", "middle", "patch"];

/// What is added to one piece of an ordinary invented variant.
#[derive(Clone, Debug)]
struct Additions {
    moves: Option<(&'static str, bool)>,
    regional: Option<(&'static str, Option<&'static str>, Option<&'static str>)>,
    regions: [Option<&'static str>; 3],
    choices: Option<Vec<usize>>,
    en_passant: bool,
    resets_count: bool,
}

fn additions() -> impl Strategy<Value = Additions> {
    let region = |share| option::weighted(share, select(&REGIONS));
    let moves = option::weighted(0.6, (select(TERMS), any::<bool>()));
    let regional = option::weighted(0.2, (select(TERMS), region(0.6), region(0.6)));
    let choices = option::weighted(0.3, subsequence(Vec::from_iter(1..KINDS.len()), 1..4));
    let regions = [region(0.1), region(0.2), option::weighted(0.5, select(&REGIONS[..2]))];
    (moves, regional, regions, choices, one_in(2), one_in(3)).prop_map(
        |(moves, regional, regions, choices, en_passant, resets_count)| Additions {
            moves,
            regional,
            regions,
            choices,
            en_passant,
            resets_count,
        },
    )
}

fn add(rules: &mut Definition, place: usize, additions: Additions) {
    let piece = &mut rules.pieces[place];
    if let Some((term, keeps_old)) = additions.moves {
        piece.moves = if keeps_old { format!("{} {term}", piece.moves) } else { term.into() };
    }
    if let Some((term, from, to)) = additions.regional {
        let mut moves = RegionalMoves::new(term);
        (moves.from, moves.to) = (from.map(String::from), to.map(String::from));
        piece.regional_moves.push(moves);
    }
    [piece.region, piece.drop_region, piece.double_step] =
        additions.regions.map(|it| it.map(String::from));
    if let Some(choices) = additions.choices.filter(|_| !piece.royal) {
        piece.promotion_choices = choices.into_iter().filter(|&it| it != place).map(kind).collect();
        piece.promotes_to = None;
    }
    (piece.en_passant, piece.resets_count) = (additions.en_passant, additions.resets_count);
    // Whether a drop that only lends moves gives the mate is not defined.
    piece.no_drop_mate &= !rules.borrowed_moves;
}

/// Gives each king a rook in the other corner of its rank, with nothing between.
fn prepare_castling(rules: &mut Definition, steps: u8) {
    let size = rules.start.size();
    for file in 2..=size.files() {
        let square = Square::new(file, size.ranks()).unwrap();
        for (color, square) in [(Color::Black, square), (Color::White, square.flipped(size))] {
            let rook = (file == size.files()).then_some(Piece::new(color, kind(1)));
            rules.start.set_piece_at(square, rook).unwrap();
        }
    }
    rules.castling = Some(Castling::new(kind(0), kind(1), steps));
    (rules.pieces[0].moves, rules.pieces[0].region) = ("K".into(), None);
}

fn definition() -> impl Strategy<Value = Definition> {
    let stalemate = select(&[Stalemate::Loses, Stalemate::Draws, Stalemate::Wins]);
    let rules =
        (option::weighted(0.4, 2..4_u8), one_in(3), option::weighted(0.5, Just(9)), stalemate);
    (invented::definition(), vec(additions(), KINDS.len()), rules).prop_map(
        |(mut rules, additions, (steps, facing_kings, move_count, stalemate))| {
            let mut regions = REGIONS.map(|_| Region::default());
            (regions[0].ranks, regions[1].ranks) = (Some([1, -2]), Some([2, -2]));
            (regions[2].files, regions[2].squares) =
                (Some([1, rules.start.size().files() as i8 / 2 + 1]), vec![[-1, 2]]);
            rules.regions = REGIONS.map(String::from).into_iter().zip(regions).collect();
            additions.into_iter().enumerate().for_each(|(place, it)| add(&mut rules, place, it));
            if let Some(steps) = steps.filter(|steps| steps + 1 < rules.start.size().files()) {
                prepare_castling(&mut rules, steps);
            }
            (rules.facing_kings, rules.move_count, rules.stalemate) =
                (facing_kings, move_count, stalemate);
            rules
        },
    )
}

/// The moves, and the positions that they lead to, are those of the naive twin.
pub fn assert_twins(position: &VariantPosition) {
    let (variant, moves) = (position.variant(), sorted(position.legal_moves()));
    if moves.is_empty() && position.sudden_outcome().is_some() {
        return;
    }
    let naive = Naive::new(variant, position.to_setup());
    let mut expected = naive.legal_moves();
    expected.retain(|&mv| !position.validate(mv).is_err_and(|why| why.code().contains("lion")));
    assert_eq!(moves, expected, "{position:?}");
    for mv in moves {
        let mut next = position.clone();
        next.play(mv).unwrap();
        let mut setup = next.to_setup();
        setup.lion_square = None;
        assert_eq!(setup, naive.after(mv).setup, "{mv} in {position:?}");
    }
}

/// Whether `mv` is of a kind that random play would seldom choose.
fn is_rare(position: &VariantPosition, mv: Move) -> bool {
    let mut next = position.clone();
    next.make_unchecked(mv);
    next.to_setup().en_passant.is_some()
        || position.en_passant_victim(mv).is_some()
        || position.castling_rook(mv).is_some()
}

proptest! {
    #![proptest_config(seeded(50))]

    #[test]
    fn the_laws_hold_and_the_twin_agrees_throughout_a_game(
        variant in accepted(definition()),
        choices in vec((any::<Index>(), any::<bool>()), 10),
    ) {
        let mut position = VariantPosition::new(&variant);
        let strictness = strictness_of(&position);
        for (choice, prefers_rare) in choices {
            assert_twins(&position);
            assert_laws(&position, strictness);
            let mut moves = position.legal_moves();
            if moves.is_empty() {
                break;
            }
            if prefers_rare && moves.iter().any(|&mv| is_rare(&position, mv)) {
                moves.retain(|&mv| is_rare(&position, mv));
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
