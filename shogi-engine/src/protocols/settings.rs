//! The options that a session itself provides, for whichever engine it runs.

use std::io::{self, Read};

use shogi_core::{PointRule, Regulations};
use shogi_notation::usi::{EngineOption, OptionKind, OptionValue};
use shogi_variants::Variant;

use super::Host;
use super::host::read_file;
use crate::{Search, SearchError};

const ENTERING_KING_RULES: [&str; 6] =
    ["NoEnteringKing", "CSARule24", "CSARule24H", "CSARule27", "CSARule27H", "TryRule"];
const DEFAULT_ENTERING_KING_RULE: &str = "CSARule27";

#[derive(Debug)]
pub(super) struct Settings {
    pub analyse_mode: bool,
    pub multi_pv: usize,
    pub regulations: Regulations,
    built_in_variant: Variant,
    variant_from_file: Option<Variant>,
}

impl Settings {
    /// The default settings for `search`, and the options that change them.
    pub fn new(search: &dyn Search) -> (Settings, Vec<EngineOption>) {
        let variants: Vec<Variant> = Variant::built_in().filter(|it| search.plays(it)).collect();
        let mut settings = Settings {
            analyse_mode: false,
            multi_pv: 1,
            regulations: Regulations::default(),
            built_in_variant: variants.first().cloned().unwrap_or_else(Variant::shogi),
            variant_from_file: None,
        };
        settings.set_entering_king_rule(DEFAULT_ENTERING_KING_RULE);

        let combo = |default: &str, choices| OptionKind::Combo { default: default.into(), choices };
        let rules = ENTERING_KING_RULES.map(str::to_owned).into();
        let mut options = vec![
            ("USI_Ponder", OptionKind::Check { default: false }),
            ("USI_AnalyseMode", OptionKind::Check { default: false }),
            ("MultiPV", OptionKind::Spin { default: 1, min: 1, max: 1000 }),
            ("EnteringKingRule", combo(DEFAULT_ENTERING_KING_RULE, rules)),
            ("MaxMovesToDraw", OptionKind::Spin { default: 0, min: 0, max: 100_000 }),
        ];
        if variants.iter().any(|it| *it != Variant::shogi()) {
            let names = variants.iter().map(|it| it.name().to_owned()).collect();
            options.push(("USI_Variant", combo(settings.variant().name(), names)));
        }
        if variants.len() == Variant::built_in().len() {
            options.push(("VariantFile", OptionKind::Filename { default: String::new() }));
        }
        let options = options.into_iter().map(|(name, kind)| EngineOption::new(name, kind));
        (settings, options.collect())
    }

    /// Sets one of the options from [`Settings::new`] to a value that it takes.
    pub fn set(
        &mut self,
        name: &str,
        value: OptionValue,
        host: &dyn Host,
    ) -> Result<(), SearchError> {
        match (name, value) {
            ("USI_AnalyseMode", OptionValue::Check(on)) => self.analyse_mode = on,
            ("MultiPV", OptionValue::Spin(lines)) => self.multi_pv = lines as usize,
            ("EnteringKingRule", OptionValue::Text(rule)) => self.set_entering_king_rule(&rule),
            ("MaxMovesToDraw", OptionValue::Spin(plies)) => {
                self.regulations.move_limit = (plies != 0).then_some(plies as u32);
            }
            ("USI_Variant", OptionValue::Text(name)) => {
                let unknown = |_| SearchError::UnsupportedVariant { name: name.clone() };
                self.built_in_variant = name.parse().map_err(unknown)?;
            }
            ("VariantFile", OptionValue::Text(path)) => {
                let read = (!path.is_empty()).then(|| read_file(host, &path, read_variant));
                self.variant_from_file = read.transpose()?;
            }
            // The GUI starts each ponder search, so `USI_Ponder` needs nothing from us.
            _ => {}
        }
        Ok(())
    }

    fn set_entering_king_rule(&mut self, name: &str) {
        self.regulations.declaration = match name.trim_end_matches('H') {
            "CSARule24" => Some(PointRule::TwentyFour),
            "CSARule27" => Some(PointRule::TwentySeven),
            _ => None,
        };
        self.regulations.try_rule = name == "TryRule";
        self.regulations.handicap_credit = name.ends_with('H');
    }

    pub fn variant(&self) -> &Variant {
        self.variant_from_file.as_ref().unwrap_or(&self.built_in_variant)
    }
}

fn read_variant(file: Box<dyn Read>) -> io::Result<Variant> {
    let mut file = file.take(Variant::MAX_TOML_BYTES as u64 + 1);
    let text = io::read_to_string(&mut file)?;
    if file.limit() == 0 {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    Variant::from_toml(&text).map_err(io::Error::other)
}
