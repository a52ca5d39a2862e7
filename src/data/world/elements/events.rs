//! `Event` and `Link`.

use crate::At;
use crate::data::declarations::element::EventPlan;
use crate::data::runtime::reaction::Reaction;
use crate::data::text::word::{Thing, Word};
use crate::data::world::element_types::ElementTypes;
use crate::data::world::properties::Properties;

fn link(own: &mut Properties<'_>) -> Option<(At, f64, Word)> {
    let at = match &*own.or("At", "finish".to_owned()).to_lowercase() {
        "start" => At::Start,
        "finish" => At::Finish,
        _ => {
            own.reject("At", "`At` is `start` or `finish`");
            At::Finish
        }
    };
    let delay = own.or("Delay", 0.0);
    if delay < 0.0 {
        own.reject("Delay", "a delay cannot be negative");
    }
    let mut events = own.names("Event", Thing::Event, "");
    if events.len() != 1 {
        own.reject("Event", "a `Link` needs one `Event`: the id of the event that it starts");
    }
    Some((at, delay, events.pop()?))
}

pub(crate) fn add(types: &mut ElementTypes) {
    types.add("Event", |own: &mut Properties<'_>| {
        own.is_a(Thing::Event);
        let code = own.optional("code").and_then(Reaction::into_slot);
        let links = own.groups("Link", link);
        let line = own.loader.text.line_of(own.node.span.start);
        match own.id.clone() {
            Some(id) => own.loader.declarations.events.push(EventPlan { id, line, code, links }),
            None => own.reject("Id", "an `Event` needs an `Id`"),
        }
        |_| async {}
    });
}
