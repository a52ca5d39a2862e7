//! Opening and saving levels.

use std::fs;

use super::*;
use crate::editor::document::{Unsaved, Workbench};

fn changed(path: &Path) -> Level {
    let mut level = Level::open(words(), path).unwrap();
    level.place("Door", [0.0; 2], None);
    level
}

#[test]
fn opening_and_saving_changes_no_byte() {
    let folder = Folder::new("same");
    let texts = [
        QUIRKY,
        include_str!("../../../examples/platformer/level.xml"),
        "",
        "<Event id='bare'/>\n<Event id='too'/>",
    ];
    for bytes in texts.into_iter().flat_map(spellings) {
        let path = folder.with("level.xml", &bytes);
        assert_eq!(Level::open(words(), &path).unwrap().save(&path, false), Ok(()));
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
    assert_eq!(folder.names(), ["level.xml"]);
}

#[test]
fn a_file_that_changed_on_disk_is_overwritten_only_on_request() {
    let folder = Folder::new("changed");
    let mut level = changed(&folder.with("level.xml", QUIRKY));
    for name in ["level.xml", "other.xml"] {
        let path = folder.with(name, "<Theirs/>");
        assert_eq!(level.save(&path, false), Err(Unsaved::Differs));
        assert_eq!(fs::read_to_string(&path).unwrap(), "<Theirs/>");
        assert_eq!(level.save(&path, true), Ok(()));
        assert_eq!((fs::read(&path).unwrap(), level.is_changed()), (level.bytes(), false));
    }
}

#[test]
fn a_file_that_does_not_parse_is_neither_opened_nor_overwritten() {
    let folder = Folder::new("broken");
    let mut level = changed(&folder.with("level.xml", QUIRKY));
    let cases: [(&[u8], _); 4] = [
        (b"<Level><Door></Level>", "`<Door>` has no closing tag"),
        (b"<Level>caf\xe9</Level>", "not UTF-8"),
        (b"talk hero \"hello\"", "it is not XML"),
        (b"<map tilewidth='16'/>", "edit it in Tiled"),
    ];
    for (bytes, reason) in cases {
        let path = folder.with("level.xml", bytes);
        assert!(Level::open(words(), &path).is_err_and(|error| error.contains(reason)), "{reason}");
        assert!(
            matches!(level.save(&path, true), Err(Unsaved::Failed(error)) if error.contains(reason))
        );
        assert_eq!((&*fs::read(&path).unwrap(), level.is_changed()), (bytes, true));
    }
}

#[test]
fn a_failed_save_says_why_and_leaves_the_old_file() {
    let folder = Folder::new("failed");
    let path = folder.with("level.xml", QUIRKY);
    let mut level = changed(&path);
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    assert!(matches!(
        level.save(&folder.0.join("missing/level.xml"), false),
        Err(Unsaved::Failed(_))
    ));
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert_eq!(
        level.save(&path, true),
        Err(Unsaved::Failed(format!("{} was not saved: it is read-only", path.display())))
    );
    assert_eq!((fs::read_to_string(&path).unwrap(), level.is_changed()), (QUIRKY.into(), true));

    let rescued = folder.0.join("level.rescued-1.xml");
    assert_eq!(level.rescue(), Some(format!("your changes are in {}", rescued.display())));
    assert_eq!(fs::read(rescued).unwrap(), level.bytes());
    assert_eq!(folder.names(), ["level.rescued-1.xml", "level.xml"]);
}

#[cfg(unix)]
#[test]
fn a_save_goes_through_a_link_and_swaps_the_whole_file() {
    let folder = Folder::new("link");
    let real = folder.with("real.xml", QUIRKY);
    let link = folder.0.join("link.xml");
    let old = folder.0.join("old.xml");
    std::os::unix::fs::symlink(&real, &link).unwrap();
    fs::hard_link(&real, &old).unwrap();
    let mut level = changed(&link);
    level.save(&link, false).unwrap();
    assert!(link.is_symlink());
    assert_eq!([real, old].map(|path| fs::read(path).unwrap()), [level.bytes(), QUIRKY.into()]);
}

#[test]
fn a_file_that_the_level_is_loaded_with_is_never_overwritten() {
    let folder = Folder::new("beside");
    let path = folder.with("level.xml", "<Level/>");
    let constants = folder.with("constants.xml", "<Constants/>");
    let linked = folder.0.join("linked.xml");
    fs::hard_link(&constants, &linked).unwrap();
    let mut bench = Workbench::new(changed(&path), vec![constants.clone()]);
    for output in [constants, linked] {
        assert!(
            matches!(bench.save(&output, true), Err(Unsaved::Failed(error)) if error.contains("is loaded with"))
        );
        assert_eq!(fs::read_to_string(output).unwrap(), "<Constants/>");
    }
    assert_eq!(bench.save(&path, false), Ok(()));
}
