//! Definition files, their errors, and finding a variant by name.

use shogi_core::{Game, Leaves, PieceKind, Rules};
use shogi_variants::{InvalidDefinition, Variant};

fn refusal(text: &str) -> String {
    Variant::from_toml(text).unwrap_err().to_string()
}

fn from_mini(changes: &str) -> String {
    format!("name = 'mine'\nbase = 'mini'\n{changes}")
}

#[test]
fn every_built_in_variant_reads_back_from_its_file() {
    for variant in Variant::built_in() {
        assert_eq!(Variant::from_toml(&variant.to_toml()).unwrap(), variant);
        assert_eq!(variant.name().parse(), Ok(variant.clone()));
        assert!(variant.is_built_in());
        assert!(!Variant::new(variant.derive("copy")).unwrap().is_built_in());
    }
}

#[test]
fn a_start_with_a_counter_strike_square_reads_back_from_its_file() {
    let mut definition = Variant::chu().derive("struck");
    definition.start.lion_square = "8j".parse().ok();
    let variant = Variant::new(definition).unwrap();
    assert_eq!(Variant::from_toml(&variant.to_toml()).unwrap(), variant);
}

#[test]
fn other_programs_names_find_the_variant() {
    for (name, meant) in [
        ("Modernshogi", "shogi"),
        ("standard", "shogi"),
        ("minishogi", "mini"),
        ("5x5+5_shogi", "mini"),
        ("torishogi", "tori"),
        ("7x7+6_shogi", "tori"),
        ("6x6+6_shogi", "judkins"),
        ("9x9+0_shogi", "sho"),
        ("Chu Shogi", "chu"),
        ("annanshogi", "annan"),
        ("kyotoshogi", "kyoto"),
        ("shoshogi", "sho"),
        ("Judkins' Shogi", "judkins"),
        ("wa-shogi", "wa"),
        ("Wa-Shogi-drop", "wa-drops"),
        ("checkshogi", "checkshogi"),
        ("gorogoroplus", "gorogoro-plus"),
        ("euroshogi", "euro"),
        ("cannonshogi", "cannon"),
        ("normal", "chess"),
    ] {
        assert_eq!(name.parse::<Variant>().unwrap().name(), meant, "{name}");
    }
    for name in ["", "go", "gorogorominus", "tenjiku"] {
        let why = name.parse::<Variant>().unwrap_err().to_string();
        assert!(why.contains("shogi, mini, tori"), "{why}");
    }
}

#[test]
fn a_file_changes_only_what_it_sets_in_its_base() {
    let changes = "promotion.forced = 'always'\n[[pieces]]\nkind = 'P'\nmoves = 'vW'";
    let mut expected = Variant::mini().derive("mine");
    expected.promotion.forced = shogi_variants::ForcedPromotion::Always;
    expected.piece_mut(PieceKind::PAWN).unwrap().moves = "vW".to_owned();
    assert_eq!(Variant::from_toml(&from_mini(changes)).unwrap().definition(), &expected);
}

#[test]
fn a_file_saved_on_windows_reads_the_same() {
    let clean = from_mini("promotion.zone = 2\n");
    let saved = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    assert_eq!(Variant::from_toml(&saved).unwrap(), Variant::from_toml(&clean).unwrap());
}

#[test]
fn a_piece_left_out_of_the_hand_leaves_the_game_when_captured() {
    let variant = Variant::from_toml(&from_mini("drops.hand = ['R']")).unwrap();
    let traded = crate::after(&variant.start(), "1e1b 1a1b");
    assert_eq!(traded.to_string(), "rbsg1/4k/5/P4/KGSB1 b r 3");
}

#[test]
fn a_bad_value_is_refused_with_its_field_and_piece() {
    for (changes, start) in [
        ("promotion.zone = 6", "`promotion.zone`: 6 ranks do not fit"),
        ("promotion.zone = 0", "`promotion.zone`: the rook promotes"),
        ("drops.hand = ['X']", "`drops.hand`: there is no piece X"),
        ("drops.hand = ['P', 'P']", "`drops.hand`: P is listed twice"),
        ("drops.hand = ['K']", "`drops.hand`: the king is royal"),
        ("lion-trading = true", "`lion-trading`: it cannot go with drops"),
        ("repetition.occurrences = 1", "`repetition.occurrences`: it must be at least 2"),
        ("without = ['N']", "`without`: mini has no piece N"),
        ("without = ['G']", "`start`: this game has no piece G, as stands on 2a"),
        ("start = '4k/5/5/5/K3R b - 1'", "`start`: White is in check"),
        ("pieces = [{ kind = 'P', moves = 'fX' }]", "piece P (pawn), `moves`: expected a"),
        ("pieces = [{ kind = 'P', promotes-to = 'Z' }]", "piece P (pawn), `promotes-to`: there is"),
        ("pieces = [{ kind = 'P', promotes-to = 'P' }]", "piece P (pawn), `promotes-to`: a piece"),
        ("pieces = [{ kind = 'K', promotes-to = 'G' }]", "piece K (king), `promotes-to`: G must"),
        ("pieces = [{ kind = 'P', promotes-to = '+S' }]", "`drops.hand`: a captured promoted"),
        ("pieces = [{ kind = 'P', file-limit = 0 }]", "piece P (pawn), `file-limit`"),
        ("pieces = [{ kind = 'P', abbreviation = 'G' }]", "piece P (pawn), `abbreviation`: G"),
        (
            "pieces = [{ kind = 'P', abbreviation = 'Rx' }, { kind = 'R', moves = 'L' }]",
            "piece P (pawn), `abbreviation`: Rx could be read as R",
        ),
        ("pieces = [{ kind = 'P', abbreviation = 'P7' }]", "piece P (pawn), `abbreviation`: it"),
        ("pieces = [{ kind = 'P', kanji = \"a\\nb\" }]", "piece P (pawn), `kanji`: it may not"),
        (
            "pieces = [{ kind = 'G' }, { kind = 'G', name = 'x', moves = 'W' }]",
            "piece G (x), `kind`",
        ),
    ] {
        let why = refusal(&from_mini(changes));
        assert!(why.starts_with(start), "{changes}: {why}");
    }
}

#[test]
fn bad_toml_is_refused_with_its_line_and_field() {
    for (changes, place, mention) in [
        ("promotion.zone = 'two'", "line 3, column 18", "promotion.zone"),
        ("promotion.zoon = 2", "line 3, column 11", "zoon"),
        ("colour = 1", "line 3, column 1", "colour"),
        ("\n[endings]\ncheck = 'maybe'", "line 5, column 9", "must-answer"),
        ("[[pieces]]\nkind = 'Q'\nname = 'queen'", "line 3, column 1", "moves"),
        ("[[pieces]]\nkind = 'Q'\nname = 'queen'", "line 3, column 1", "piece Q"),
        ("[[pieces]]\nkind = 'P'\nroyal = 1", "line 5, column 9", "piece P"),
        ("[[pieces]]\nkind = 'q'", "line 4, column 8", "upper-case"),
        ("start = ", "line 3, column 9", "string"),
    ] {
        let why = refusal(&from_mini(changes));
        assert!(why.starts_with(place) && why.contains(mention), "{changes}: {why}");
    }
    assert!(refusal("").contains("missing field `name`"));
    assert!(refusal("base = 'mini'").contains("missing field `name`"));
    assert!(refusal("name = 'x'\nbase = 'go'").starts_with("`base`: there is no variant"));
}

#[test]
fn a_changed_game_may_not_keep_a_built_in_name() {
    let why = refusal("name = 'Minishogi'\nbase = 'mini'\npromotion.zone = 2");
    assert!(why.starts_with("`name`: `Minishogi` means the built-in mini"), "{why}");
}

#[test]
fn a_huge_or_deep_file_is_refused_in_a_short_message() {
    let long = " ".repeat(Variant::MAX_TOML_BYTES + 1);
    assert!(matches!(Variant::from_toml(&long), Err(InvalidDefinition::TooLong { .. })));
    let wide = "x".repeat(100_000);
    for changes in [
        format!("pieces = {}", "[".repeat(100_000)),
        format!("{}a = 1", "a.".repeat(100_000)),
        format!("{wide} = 1"),
        format!("pieces = [{{ kind = 'P', name = '{wide}' }}]"),
        format!("pieces = [{{ kind = 'R', abbreviation = 'P', name = '{wide}' }}]"),
        format!("pieces = [{}]", "{ kind = 'Q', name = 'q', moves = 'Q' },".repeat(10_000)),
    ] {
        assert!(refusal(&from_mini(&changes)).len() < 500);
    }
}

#[test]
fn every_file_in_the_manual_is_a_variant_that_plays() {
    let manual = include_str!("../../../docs/variants.md");
    let files: Vec<&str> =
        manual.split("```toml").skip(1).filter_map(|it| it.split("```").next()).collect();
    assert!(!files.is_empty());
    for file in files {
        let game = Game::from(Variant::from_toml(file).unwrap());
        assert!(game.position().perft(3, Leaves::Count) > 100, "{file}");
    }
}

#[test]
fn a_users_variant_keeps_its_rules_under_a_later_built_in_name() {
    for name in ["yari", "chess", "Cannon Shogi"] {
        let own = Variant::from_toml(&format!("name = '{name}'\nbase = 'mini'")).unwrap();
        assert_eq!((own.is_built_in(), own.size()), (false, Variant::mini().size()));
        let (json, bytes) =
            (serde_json::to_string(&own).unwrap(), postcard::to_allocvec(&own).unwrap());
        assert_eq!(serde_json::from_str::<Variant>(&json).unwrap(), own);
        assert_eq!(postcard::from_bytes::<Variant>(&bytes).unwrap(), own);
    }
}

#[test]
fn a_fault_in_the_rules_of_the_chess_family_names_its_field() {
    let piece = |fields| format!("pieces = [{{ kind = 'P', {fields} }}]");
    let long = ["NN", "CC", "ZZ", "DD", "AA"]
        .map(|it| {
            ["m", "c", "p", "g", "n", "mp", "cp", "mg", "cg"]
                .map(|by| format!("{by}{it}"))
                .join(" ")
        })
        .join(" ");
    #[rustfmt::skip]
    let cases = [
        ("regions.a.files = [1, 9]".to_owned(), "`regions`: `a`: a board of 8x8 has no file 9"),
        ("regions.a.squares = [[1, 0]]".to_owned(), "`regions`: `a`: a board of 8x8 has no rank 0"),
        ("regions.a.ranks = [-1, 2]".to_owned(), "`regions`: `a`: rank -1 comes after rank 2"),
        ("sides.english = ['A', 'A']".to_owned(), "`sides`: both are called A"),
        ("move-count = 0".to_owned(), "`move-count`: it must be from 1 to 32767"),
        ("castling.steps = 1".to_owned(), "`castling`: the king must go at least two steps"),
        ("castling.steps = 4".to_owned(), "`castling`: the start needs one king with a rook"),
        ("castling.king = 'Q'".to_owned(), "`castling`: the king, Q, must be royal"),
        ("castling.rook = 'X'".to_owned(), "`castling`: there is no piece X"),
        ("pieces = [{ kind = 'K', moves = 'K D' }]".to_owned(), "by an ordinary move"),
        ("shatranj-bare-king = true\nendings.bare-king = true".to_owned(), "chu's rule"),
        (piece("drop-region = 'x'"), "piece P (pawn), `drop-region`: there is no region `x`"),
        (piece("regional-moves = [{ moves = 'W', to = 'x' }]"), "`regional-moves`: there is no region"),
        (piece("regional-moves = [{ moves = 'pW' }]"), "`regional-moves`: expected a slide"),
        (piece("promotes-to = 'Q'"), "`promotion-choices`: it cannot go with `promotes-to`"),
        (piece("promotion-choices = ['Q', 'Q']"), "`promotion-choices`: Q is listed twice"),
        (piece("promotion-choices = ['P']"), "cannot promote to itself"),
        (piece("chased-by = ['X']"), "`chased-by`: there is no piece X"),
        (piece("fen-alias = 'Q'"), "`fen-alias`: Q spells the queen"),
        (format!("pieces = [{{ kind = 'Q', moves = '{long}' }}]"), "the limit is 256"),
    ];
    for (changes, mention) in cases {
        let why = refusal(&format!("name = 'mine'\nbase = 'chess'\n{changes}"));
        assert!(why.contains(mention), "{changes}: {why}");
    }
}
