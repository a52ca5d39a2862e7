//! Where lines break.

use downstage::stage::prelude::*;

fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut director = Director::new();
    let stage = Stage::of(&mut director);
    stage.set_text_layout(width as f32, 3, |text| text.chars().count() as f32);
    stage.wrap(text)
}

#[test]
fn japanese_breaks_between_letters_but_keeps_its_punctuation_with_them() {
    let text = "井戸が枯れた。「どうする？」と、彼女はちょっと言った。";
    for width in 4..20 {
        let lines = wrap(text, width);
        assert_eq!(lines.concat(), text);
        for line in &lines {
            assert!(line.chars().count() <= width, "{lines:?}");
            assert!(
                !line.starts_with(['。', '、', '」', '？']) && !line.ends_with('「'),
                "{lines:?}"
            );
        }
    }
}

#[test]
fn french_keeps_its_spaced_punctuation_with_its_words() {
    let text = "Il a dit : « Oui ! » Et toi ? Dis « non » ; vite !";
    for width in 10..40 {
        let lines = wrap(text, width);
        assert_eq!(lines.join(" "), text);
        for line in &lines {
            assert!(
                !line.starts_with(['!', '?', ':', ';', '»']) && !line.ends_with('«'),
                "{lines:?}"
            );
        }
    }
}

#[test]
fn german_quotes_hyphens_and_spaces_that_do_not_break_are_respected() {
    assert_eq!(wrap("Er sagt »Ja« dazu", 7), ["Er sagt", "»Ja«", "dazu"]);
    assert_eq!(wrap("a well-known 5\u{a0}km", 8), ["a well-", "known", "5\u{a0}km"]);
    assert_eq!(wrap("abcdefgh i", 3), ["abc", "def", "gh", "i"]);
}
