//! Pictures and credits resume exactly.

use std::path::Path;

use downstage::stage::Translation;

use crate::rig::*;

/// A screenplay beside a file of credits, `c.txt`.
fn with_credits(folder: &str, credits: &str, text: &str) -> Playbook {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("saved-cards").join(folder);
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("c.txt"), credits).unwrap();
    book(&[(folder.join("test.scene").to_str().unwrap(), text)])
}

#[test]
fn pictures_and_credits() {
    let text = r#"art a "a.png"
        art b "b.png"
        picture a 1s
        note 1
        picture b
        credits "c.txt" 2s
        note 2
        together
          picture a 1s
          do
            wait 0.5s
            picture none
          end
        end
        note 3
        picture b"#;
    scene(with_credits("resume", "# Cast\nThe goose", text), 5).gives("1@1 2@3 3@4");
}

#[test]
fn rolling_credits_keep_their_text_after_an_edit_and_take_the_new_language() {
    let text = "credits \"c.txt\" 4s\nnote 1";
    let mut game = Game::new(&with_credits("edit", "Goose", text));
    let edited = with_credits("edit", "Gander", text);
    let bytes = game.play(1.0).save();
    let loaded = save::load(&bytes, || {
        let mut director = set_up(&edited);
        let mut german = Translation::new("de");
        german.insert(None, "Goose", "Gans");
        Stage::of(&mut director).set_translation(Some(german));
        director
    });
    let loaded = loaded.unwrap();
    let credits = View::new(&loaded.director, &loaded.world).credits().unwrap();
    assert_eq!((&*credits.lines[0].text, credits.progress), ("Gans", 0.25));
}

#[test]
fn credits_whose_line_has_been_deleted_are_gone() {
    let mut game = Game::new(&with_credits("deleted", "Goose", "credits \"c.txt\" 4s\nwait 9s"));
    let mut patched = game.play(1.0).patch(&with_credits("deleted", "", "wait 9s")).unwrap();
    patched.play(0.25);
    assert_eq!(View::new(&patched.director, &patched.world).credits(), None);
}
