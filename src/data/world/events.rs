//! `Event` and `Link`.

use hecs::Entity;

use super::{Properties, Reaction};
use crate::data::playbook::Playbook;
use crate::data::word::{Index, Thing, Word};
use crate::{At, EventGraph};

pub(in crate::data) struct EventPlan {
    id: Word,
    code: Reaction,
    links: Vec<(At, f64, Word)>,
}

impl EventPlan {
    pub fn graph<'a>(plans: impl IntoIterator<Item = &'a Self>) -> EventGraph {
        let (graph, mut known) = (EventGraph::new(), Index::default());
        for plan in plans {
            let code = known.entry(&plan.id, || plan).1.code.clone();
            let _ = graph.add(&plan.id, move || code.run(Entity::DANGLING));
        }
        for (parent, plan) in known.iter() {
            for (at, delay, child) in &plan.links {
                known.find(child).map(|(child, _)| graph.link(parent, *at, *delay, child));
            }
        }
        graph
    }
}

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

pub(super) fn add(book: &Playbook) {
    book.add_element("Event", |own: &mut Properties<'_>| {
        own.is_a(Thing::Event);
        let code = own.optional("code").unwrap_or_default();
        let links = own.groups("Link", link);
        match own.id.clone() {
            Some(id) => own.loader.props.events.push(EventPlan { id, code, links }),
            None => own.reject("Id", "an `Event` needs an `Id`"),
        }
        |_| async {}
    });
}
