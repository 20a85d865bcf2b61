//! Parses the command line's real numbers strictly, as a NaN would spoil hours of training.

/// Parses a number from 0 to 1.
pub fn fraction(text: &str) -> Result<f32, &'static str> {
    non_negative(text).ok().filter(|&it| it <= 1.0).ok_or("it must be a number from 0 to 1")
}

/// Parses a finite number above 0.
pub fn positive(text: &str) -> Result<f32, &'static str> {
    non_negative(text).ok().filter(|&it| it > 0.0).ok_or("it must be a finite number above 0")
}

/// Parses a finite number that is 0 or more.
pub fn non_negative(text: &str) -> Result<f32, &'static str> {
    let number = text.parse().ok().filter(|it| (0.0..f32::INFINITY).contains(it));
    number.ok_or("it must be a finite number, 0 or more")
}

#[test]
fn a_number_is_refused_unless_it_is_finite_and_in_range() {
    let verdicts = |text| [fraction, positive, non_negative].map(|read| read(text).is_ok());
    for text in ["NaN", "inf", "1e99", "-1", "", "half"] {
        assert_eq!(verdicts(text), [false; 3], "{text}");
    }
    assert_eq!(verdicts("0"), [true, false, true]);
    assert_eq!(verdicts("1"), [true; 3]);
    assert_eq!(verdicts("1.5"), [false, true, true]);
}
