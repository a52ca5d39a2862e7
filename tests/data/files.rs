//! Files as people save and type them.

use std::collections::BTreeSet;

use downstage::data::{Playbook, Source};
use downstage::stage::{Bitmap, Sound};

use crate::reading::*;

const CLEAN: &str =
    "script main\nmoveto zoé -1 $2E\ntalk zoé \"ça va? 👩‍🚀\"\nwait 0.5s # rest\nface zoé up\n";

fn timeline(bytes: impl Into<Vec<u8>>) -> String {
    let mut reading = Reading::with(Playbook::new(verbs()));
    assert_eq!(reading.book.load([Source::new("a.scene", bytes)]), Ok(vec![]));
    reading.director.spawn(reading.book.script("main"));
    reading.tick(9.0).log().to_lowercase()
}

#[test]
fn every_usual_way_to_save_and_type_a_file_reads_alike() {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{CLEAN}").encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    let typed = [
        format!("\u{feff}{CLEAN}"),
        format!("{CLEAN}\u{1a}"),
        CLEAN.trim_end().to_owned(),
        CLEAN.to_uppercase(),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', "\u{2028}"),
        CLEAN.replace('\n', " \n\n\t"),
        CLEAN.replace("é ", "é,\t"),
        CLEAN.replace("é ", "é\u{a0}"),
        CLEAN.replace("é ", "é\u{200b} "),
        CLEAN.replacen('é', "e\u{301}", 1),
        CLEAN.replace('-', "−"),
        CLEAN.replace("$2E", "0x2e"),
        CLEAN.replacen('"', "“", 1).replace('"', "”"),
        CLEAN.replacen('"', "“", 1),
        CLEAN.replace("\"\n", "”\n"),
        CLEAN.replacen('"', "„", 1).replace('"', "“"),
    ];
    for bytes in typed
        .map(String::into_bytes)
        .into_iter()
        .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
    {
        assert_eq!(timeline(bytes), "moveto zoé -1 46@0, talk zoé ça va? 👩‍🚀@0, face zoé north@1.9");
    }
}

#[test]
fn quotes_of_another_style_stay_inside_text() {
    assert_eq!(timeline("mark \"a “b” c\" “d \"e\" “f””"), "a “b” c d \"e\" “f”@0");
}

#[test]
fn other_encodings_get_a_message_that_names_the_cause() {
    let cases: [(&[u8], _); 4] = [
        (b"wait 1\r\nmark \"caf\xe9\"", "2:10 the text here is not UTF-8"),
        (b"w\0a\0i\0t\0", "1:2 there is a zero byte here"),
        (b"\xff\xfe\0\0w\0\0\0", "1:1 the file is in UTF-32"),
        (b"\xff\xfew\0a", "1:2 the UTF-16 text is damaged"),
    ];
    for (bytes, expected) in cases {
        let found = diagnose(Source::new("a.scene", bytes));
        assert!(found.len() == 1 && found[0].starts_with(expected), "{found:?}");
    }
}

#[test]
fn paths_lists_every_file_that_was_read_or_named() {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("paths");
    std::fs::create_dir_all(&folder).unwrap();
    let files = [
        ("a.scene", "art a \"A.PNG\"\nsound s \"s.wav\""),
        ("a.png", ""),
        ("s.wav", ""),
        ("w.xml", "<Item TextureName='gem'><Position x='0' y='0'/></Item>"),
        ("gem.png", ""),
        (
            "m.tmx",
            "<map version='1.10' orientation='orthogonal' width='1' height='1' tilewidth='2' tileheight='2'>
            <tileset firstgid='1' source='t.tsx'/>
            <objectgroup><object id='1' template='o.tx' x='0' y='0'/></objectgroup></map>",
        ),
        (
            "t.tsx",
            "<tileset name='t' tilewidth='2' tileheight='2' tilecount='1' columns='1'>
            <image source='unused.png' width='2' height='2'/></tileset>",
        ),
        ("unused.png", ""),
        ("o.tx", "<template><object name='o'/></template>"),
    ];
    for (name, text) in files {
        std::fs::write(folder.join(name), text).unwrap();
    }
    let book = Playbook::new(verbs());
    book.read_media(|_| Ok(Bitmap::new([2, 2])), |_| Ok(Sound::new(1, [])));
    book.load(["a.scene", "w.xml", "m.tmx"].map(|name| Source::file(folder.join(name)))).unwrap();
    let real = |path: std::path::PathBuf| path.canonicalize().unwrap();
    assert_eq!(
        BTreeSet::from_iter(book.paths().into_iter().map(real)),
        BTreeSet::from(files.map(|(name, _)| real(folder.join(name))))
    );
}
