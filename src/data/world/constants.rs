//! Named values, which become variables.

use super::properties::{Loader, Properties};
use super::property::{decimal, truth};
use super::xml::Node;
use crate::data::diagnostic::quoted;
use crate::data::word::{Index, Word};
use crate::stage::Value;

const TUNING: [&str; 3] = ["Gravity", "PlayerSpeed", "JumpSpeed"];

pub(super) fn read(node: &Node<'_>, loader: Loader<'_>) {
    let (mut all, mut places) =
        (Properties::new(loader, node, "Constants".into()), Index::default());
    for child in node.children.iter().filter(|child| !child.is_attribute && !child.is("Id")) {
        let first = places.entry(child.name, || child.span.clone()).1.clone();
        if first != child.span {
            let text = all.loader.text;
            all.loader
                .problems
                .error(
                    text,
                    child.span.clone(),
                    format_args!("{} is given twice", quoted(child.name)),
                )
                .also(text, first, "the first is here");
        }
        for (part, value) in all.within(child, child.name, values) {
            all.loader.props.constants.push((Word::from(&*format!("{}{part}", child.name)), value));
        }
    }
}

/// A vector or a rectangle gives a variable for each part, such as `Start.x`.
fn values(own: &mut Properties<'_>) -> Vec<(&'static str, Value)> {
    let (node, stated) = (own.node, own.stated_type().map(|(stated, _)| stated.to_lowercase()));
    let has = |name| node.children.iter().any(|child| child.is(name));
    let parts = |numbers: &[f32]| {
        [".x", ".y", ".w", ".h"]
            .into_iter()
            .zip(numbers.iter().map(|number| (*number).into()))
            .collect()
    };
    let written = node.content(own.loader.text).map(|content| content.text).unwrap_or_default();
    let looks_numeric = decimal(&written.replace(',', ".")).is_some();
    let value = match stated.as_deref() {
        _ if TUNING.iter().any(|name| node.is(name)) => own.value::<f64>().map(Value::from),
        _ if has("w") => return parts(&own.value::<[f32; 4]>().unwrap_or_default()),
        _ if has("x") => return parts(&own.value::<[f32; 2]>().unwrap_or_default()),
        Some("bool" | "boolean") => own.value::<bool>().map(Value::from),
        Some("string") => own.value::<String>().map(Value::from),
        None if !looks_numeric => {
            own.value::<String>().map(|text| truth(&text).map_or(text.into(), Value::from))
        }
        _ => own.value::<f64>().map(Value::from),
    };
    value.map(|value| ("", value)).into_iter().collect()
}
