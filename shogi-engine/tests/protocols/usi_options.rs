//! Options over USI.

use shogi_core::Rules;
use shogi_variants::Variant;

use crate::gui::Gui;

/// Black has ten pieces and the king in the zone, and 28 points.
const ENTERED: &str = "position sfen RBGGSSNNL/4K3L/9/9/9/9/9/9/4k4 b 10Prb2g2s2n2l8p 1";
/// White gave two pieces, and has 17 points without them.
const ENTERED_GIVER: &str = "position sfen 4K4/9/9/9/9/9/9/4k2pp/ggss+n+n+l+l1 w RB2G2S2N2L9P7p 1";

fn set(gui: &mut Gui, name: &str, value: &str) -> Vec<String> {
    let mut replies = gui.ask(&format!("setoption name {name} value {value}\nisready"), "readyok");
    replies.pop();
    replies
}

fn best(gui: &mut Gui, lines: &str) -> String {
    gui.answer(lines, "bestmove").split(' ').nth(1).unwrap().to_owned()
}

#[test]
fn the_greeting_declares_options_that_take_their_own_defaults() {
    let mut gui = Gui::usi();
    let replies = gui.ask("usi", "usiok");
    assert!(replies[0].starts_with("id name ") && replies[1].starts_with("id author "));
    let mut names = Vec::new();
    for line in &replies[2..replies.len() - 1] {
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["option", "name", name, "type", "button"] => names.push(name),
            ["option", "name", name, "type", _, "default", value, ..] => {
                assert_eq!(set(&mut gui, name, value), [""; 0]);
                names.push(name);
            }
            _ => panic!("{line}"),
        }
    }
    let promised = "USI_Hash USI_Ponder USI_OwnBook USI_Variant Threads MultiPV Level";
    assert!(promised.split(' ').all(|name| names.contains(&name)), "{names:?}");
    assert!(replies.contains(&"option name Level type spin default 6 min 1 max 6".to_owned()));
}

#[test]
fn multi_pv_has_two_names_in_any_case() {
    for name in ["MultiPV", "usi_multipv"] {
        let replies =
            Gui::usi().ask(&format!("setoption name {name} value 3\ngo depth 1"), "bestmove");
        assert!(replies[replies.len() - 2].contains(" multipv 3 "), "{replies:?}");
    }
}

#[test]
fn a_bad_option_is_reported_and_changes_nothing() {
    let mut gui = Gui::usi();
    let complaint = "info string Threads takes a number from 1 to 256, not `0`";
    assert_eq!(set(&mut gui, "Threads", "0"), [complaint]);
    for (name, value) in [
        ("USI_Hash", "99999999999999"),
        ("Level", "7"),
        ("USI_Ponder", "maybe"),
        ("USI_Variant", "go"),
        ("VariantFile", "missing.toml"),
        ("Nonsense", "1"),
    ] {
        assert_eq!(set(&mut gui, name, value).len(), 1, "{name}");
    }
    assert_eq!(set(&mut gui, "USI_ShowCurrLine", "true"), [""; 0]);
    assert!(
        Variant::shogi().start().validate(best(&mut gui, "go depth 1").parse().unwrap()).is_ok()
    );
}

#[test]
fn every_variant_is_played_from_its_own_start() {
    let mut gui = Gui::usi();
    for variant in Variant::built_in() {
        set(&mut gui, "USI_Variant", variant.name());
        let mv = best(&mut gui, "position startpos\ngo depth 1").parse().unwrap();
        assert_eq!(variant.start().validate(mv), Ok(()), "{variant}");
    }
    set(&mut gui, "VariantFile", "mini.toml");
    let mv = best(&mut gui, "position startpos\ngo depth 1").parse().unwrap();
    assert_eq!(Variant::mini().start().validate(mv), Ok(()));
}

#[test]
fn a_book_file_is_used_in_play_but_not_in_analysis() {
    let mut gui = Gui::usi();
    set(&mut gui, "USI_OwnBook", "true");
    assert_eq!(set(&mut gui, "BookFile", "missing.db").len(), 1);
    assert_eq!(set(&mut gui, "BookFile", "my  book.db"), [""; 0]);
    assert_eq!(gui.ask("go depth 2", "bestmove"), ["bestmove 9i9h"]);
    gui.ask("go infinite", "info depth");
    gui.ask("stop", "bestmove");
    set(&mut gui, "USI_AnalyseMode", "true");
    assert!(gui.ask("go depth 2", "bestmove").len() > 1);
}

#[test]
fn a_network_file_replaces_the_built_in_one_unless_it_is_damaged() {
    let mut gui = Gui::usi();
    let holds_even = |gui: &mut Gui| {
        let replies = gui.ask("position sfen 4k4/9/9/9/9/9/9/9/R3K4 b - 1\ngo depth 1", "bestmove");
        replies[0].contains("score cp 0 ")
    };
    assert!(!holds_even(&mut gui));
    assert_eq!(set(&mut gui, "EvalFile", "even.nnue"), [""; 0]);
    assert!(holds_even(&mut gui));
    let complaint = set(&mut gui, "EvalFile", "cut.nnue").concat();
    assert!(complaint.contains("cannot use cut.nnue: the network is cut short"), "{complaint}");
    assert!(holds_even(&mut gui));
    set(&mut gui, "EvalFile", "<empty>");
    assert!(!holds_even(&mut gui));
}

#[test]
fn the_seed_decides_the_play_of_a_low_level() {
    let opening = |seed: u32| {
        let mut gui = Gui::usi();
        set(&mut gui, "Level", "1");
        set(&mut gui, "Seed", &seed.to_string());
        best(&mut gui, "usinewgame\ngo depth 9")
    };
    assert_eq!(opening(1), opening(1));
    assert!((2..20).any(|seed| opening(seed) != opening(1)));
}

#[test]
fn a_declaration_follows_the_chosen_rule() {
    for (position, rule, declares) in [
        (ENTERED, "CSARule27", true),
        (ENTERED, "CSARule24", false),
        (ENTERED, "NoEnteringKing", false),
        (ENTERED, "TryRule", false),
        (ENTERED_GIVER, "CSARule27H", true),
        (ENTERED_GIVER, "CSARule27", false),
    ] {
        let mut gui = Gui::usi();
        set(&mut gui, "EnteringKingRule", rule);
        let answer = best(&mut gui, &format!("{position}\ngo depth 1"));
        assert_eq!(answer == "win", declares, "{rule} in {position}");
        assert_ne!(answer, "resign");
    }
}
