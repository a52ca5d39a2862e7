//! Named values, which become variables.

use super::loader::Loader;
use super::properties::Properties;
use super::property::{decimal, truth};
use crate::data::declarations::is_tuning;
use crate::data::text::clean::Text;
use crate::data::text::diagnostic::quoted;
use crate::data::text::word::{Word, WordMap};
use crate::data::text::xml::Node;
use crate::stage::Value;

pub(crate) fn read(node: &Node<'_>, loader: Loader<'_>) {
    let mut all = Properties::new(loader, node, "Constants".into());
    let mut places = WordMap::default();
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
            all.loader
                .declarations
                .constants
                .push((Word::from(&*format!("{}{part}", child.name)), value));
        }
    }
    let Loader { text, problems, declarations, .. } = &mut all.loader;
    let is_constant =
        |child: &&Node<'_>| child.is_attribute && !child.is_markup() && !child.is("Id");
    for attribute in node.children.iter().filter(is_constant) {
        let first = places.entry(attribute.name, || attribute.span.clone()).1.clone();
        let name = quoted(attribute.name);
        // These are no errors, since such files have always opened.
        if first != attribute.span {
            problems
                .warning(text, attribute.span.clone(), format_args!("{name} is given twice"))
                .also(text, first, "this one counts");
        } else if let Some(value) = attribute_value(attribute, text) {
            declarations.constants.push((attribute.name.into(), value));
        } else {
            let message = format!("{name} is left out, since its value cannot be read");
            problems
                .warning(text, attribute.span.clone(), message)
                .help("a number needs a point and no comma, and `&` is written `&amp;`");
        }
    }
    if let Some(stray) = node.content(text).ok().filter(|stray| !stray.text.is_empty()) {
        let span = stray.places[0]..stray.places[stray.text.len()];
        problems.warning(text, span, "this text is in no constant");
    }
}

fn looks_numeric(written: &str) -> bool {
    decimal(&written.replace(',', ".")).is_some()
}

fn attribute_value(attribute: &Node<'_>, text: &Text) -> Option<Value> {
    let written = attribute.content(text).ok()?.text;
    if is_tuning(attribute.name) || looks_numeric(&written) {
        return decimal(&written).map(Value::from);
    }
    Some(truth(&written).map_or(written.into(), Value::from))
}

/// A vector or a rectangle gives a variable for each part, such as `Start.x`.
fn values(own: &mut Properties<'_>) -> Vec<(&'static str, Value)> {
    let node = own.node;
    let schema_type =
        node.schema_type(own.loader.text).filter(|(name, _)| name == "string" || name == "boolean");
    let stated = own.stated_type().or(schema_type).map(|(stated, _)| stated.to_lowercase());
    let has = |name| node.children.iter().any(|child| child.is(name));
    let parts = |numbers: &[f32]| {
        [".x", ".y", ".w", ".h"]
            .into_iter()
            .zip(numbers.iter().map(|number| (*number).into()))
            .collect()
    };
    let written = node.content(own.loader.text).map(|content| content.text).unwrap_or_default();

    let value = match stated.as_deref() {
        _ if is_tuning(node.name) => own.value::<f64>().map(Value::from),
        _ if has("w") => return parts(&own.value::<[f32; 4]>().unwrap_or_default()),
        _ if has("x") => return parts(&own.value::<[f32; 2]>().unwrap_or_default()),
        Some("bool" | "boolean") => own.value::<bool>().map(Value::from),
        Some("string") => own.value::<String>().map(Value::from),
        None if !looks_numeric(&written) => {
            own.value::<String>().map(|text| truth(&text).map_or(text.into(), Value::from))
        }
        _ => own.value::<f64>().map(Value::from),
    };
    value.map(|value| ("", value)).into_iter().collect()
}
