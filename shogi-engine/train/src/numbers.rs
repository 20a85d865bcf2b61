//! Reading the real numbers of the command line. One bad number would spoil hours of training.

/// From 0 to 1.
pub fn share(text: &str) -> Result<f32, &'static str> {
    amount(text).ok().filter(|&it| it <= 1.0).ok_or("it must be a number from 0 to 1")
}

/// Above 0.
pub fn positive(text: &str) -> Result<f32, &'static str> {
    amount(text).ok().filter(|&it| it > 0.0).ok_or("it must be a finite number above 0")
}

/// From 0 up.
pub fn amount(text: &str) -> Result<f32, &'static str> {
    let number = text.parse().ok().filter(|it| (0.0..f32::INFINITY).contains(it));
    number.ok_or("it must be a finite number, 0 or more")
}

#[test]
fn a_number_is_refused_unless_it_is_finite_and_in_range() {
    let verdicts = |text| [share, positive, amount].map(|read| read(text).is_ok());
    for text in ["NaN", "inf", "1e99", "-1", "", "half"] {
        assert_eq!(verdicts(text), [false; 3], "{text}");
    }
    assert_eq!(verdicts("0"), [true, false, true]);
    assert_eq!(verdicts("1"), [true; 3]);
    assert_eq!(verdicts("1.5"), [false, true, true]);
}
