//! The editor's tests, and what they share.

mod edits;
mod files;
mod random;
#[cfg(feature = "_ui-tests")]
mod widgets;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use hecs::Entity;

use super::document::{Key, Level};
use crate::data::authoring::Vocabulary;
use crate::data::{Playbook, Properties, Reaction, Verbs};

/// With all that an editor might drop: comments, odd spacing and case, CDATA, entities, and an
/// element and a property that nothing knows.
const QUIRKY: &str = r#"<?xml version='1.0'?>
<!-- before -->
<World author = 'A &amp; B' >
	<constants><Gravity type="float"> 6.0e2 </Gravity><Motto>a &lt; b</Motto></constants>
	<Player><Position x="0" y='40' /></Player>
	<Platform>
		<Id type ="String">
			lift
		</Id>
		<Position><x>120.0</x><!-- up --><y>160</y></position >
		<Path><point x="120" y="160"/><point><x>220</x><y>160</y></point></Path>
		<Rust>true</Rust>
	</Platform>

	<Weather kind="rain"><Drops>&#49;0</Drops></Weather>
	<Door id="gate"><ClosedCollisionArea x="300" y="120" w="6" h="40"/></Door> <!-- beside -->
	<TriggerArea>
		<Area x="50" y="20" w="50" h="50"/>
		<OnEnter><![CDATA[GetWorldElement("GATE").Open(); talk(self, "the gate <opens>")]]></OnEnter>
		<OnExit>TimedScript("GetWorldElement('gate').Close()", 5)</OnExit>
	</TriggerArea>
</World>
<?after all?>"#;

/// The usual element types, and a `Mine` of a game's own.
fn words() -> Rc<Vocabulary> {
    let book = Playbook::new(Verbs::new());
    book.add_element("Mine", |own: &mut Properties<'_>| {
        let _: ([f32; 4], f32, Option<Reaction>) =
            (own.required("Field"), own.or("Fuse", 3.0), own.optional("OnBlast"));
        |_: Entity| async {}
    });
    Rc::new(Vocabulary::of(&book))
}

fn level(bytes: impl Into<Vec<u8>>) -> Level {
    Level::read(words(), Path::new("level.xml"), bytes.into()).unwrap()
}

fn text(level: &Level) -> String {
    String::from_utf8(level.bytes()).unwrap()
}

fn key(level: &Level, kind: &str) -> Key {
    level.elements().filter(|element| element.is(kind)).last().unwrap().key
}

fn problems(level: &Level) -> Vec<String> {
    level.check(&[]).problems.into_iter().map(|problem| problem.text).collect()
}

/// The ways in which people save one text.
fn spellings(text: &str) -> [Vec<u8>; 7] {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let wide = |unit: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(unit).collect();
    [
        text.into(),
        text.replace('\n', "\r").into(),
        text.replacen('\n', "\r\n", 3).into(),
        format!("{text}\n\0\0\u{1a}").into(),
        wide(u16::to_le_bytes),
        wide(u16::to_be_bytes),
        marked.into(),
    ]
}

struct Folder(PathBuf);

impl Folder {
    fn new(name: &str) -> Self {
        let path =
            std::env::temp_dir().join(format!("downstage-editor-{}-{name}", std::process::id()));
        std::fs::create_dir_all(&path).unwrap();
        Self(path)
    }

    fn with(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        std::fs::write(self.0.join(name), bytes).unwrap();
        self.0.join(name)
    }

    fn names(&self) -> Vec<String> {
        let mut names: Vec<_> = self
            .0
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        _ = std::fs::remove_dir_all(&self.0);
    }
}
