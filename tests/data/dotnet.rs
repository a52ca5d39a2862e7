//! XML as .NET writes it.

use downstage::data::Source;

use crate::reading::*;

const XSI: &str = r#"xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance""#;

fn vars(xml: &str) -> Vec<String> {
    let mut reading = Reading::of_files(&[("w.xml", xml)]);
    reading.stage().vars().map(|(name, value)| format!("{name} {value:?}")).collect()
}

#[test]
fn attributes_of_constants_are_constants() {
    let xml =
        format!("<Constants {XSI} Id='c' Gravity='600' Foo='1' Hard='true' Who='A &amp; B'/>");
    assert_eq!(diagnose(Source::new("w.xml", &*xml)), [""; 0]);
    assert_eq!(
        vars(&xml),
        ["Foo Number(1.0)", "Gravity Number(600.0)", "Hard Bool(true)", "Who Text(\"A & B\")"]
    );
}

#[test]
fn a_constant_that_is_left_out_gets_a_warning_and_the_file_still_opens() {
    let xml = "<Level JumpSpeed='9'><Constants Gravity='much' A='1,5' B='1'>C<B>2</B></Constants></Level>";
    assert_eq!(
        diagnose(Source::new("w.xml", xml)),
        [
            "1:8 `JumpSpeed` has no effect here",
            "1:33 `Gravity` is left out, since its value cannot be read",
            "1:48 `A` is left out, since its value cannot be read",
            "1:56 `B` is given twice",
            "1:62 this text is in no constant",
        ]
    );
    assert_eq!(vars(xml), ["B Number(2.0)"]);
}

#[test]
fn one_and_zero_are_booleans_where_a_boolean_is_expected() {
    let door = |id, open| {
        format!(
            "<Door Id='{id}'><ClosedCollisionArea x='1' y='1' w='1' h='1'/><IsOpen>{open}</IsOpen></Door>"
        )
    };
    let reading = Reading::of_world(&(door("a", 1) + &door("b", 0)));
    assert_eq!(["a", "b"].map(|id| reading.is_open(id)), [true, false]);
    assert_eq!(
        diagnose(Source::new("w.xml", door("c", 2))),
        ["1:68 expected `true` or `false`, found `2`"]
    );
    assert_eq!(
        vars(
            "<Constants><A>1</A><B type='bool'>1</B><C xsi:type='xsd:boolean'>0</C><D xsi:type='xsd:string'>07</D></Constants>"
        ),
        ["A Number(1.0)", "B Bool(true)", "C Bool(false)", "D Text(\"07\")"]
    );
}

#[test]
fn xsi_type_names_an_elements_type_and_xsi_nil_leaves_a_property_out() {
    let inside = "<Position x='1' y='2'/><Size xsi:nil='true'/>";
    for xml in [
        format!("<Level {XSI}><WorldElement xsi:type='Player'>{inside}</WorldElement></Level>"),
        format!("<WorldElement {XSI} xsi:type='game:Player'>{inside}</WorldElement>"),
        format!("<Level {XSI}><Player xsi:type='Hero'>{inside}</Player></Level>"),
    ] {
        assert_eq!(Reading::of_world(&xml).at("player"), [1.0, 2.0], "{xml}");
    }
    let wrong =
        "<Level><Thing xsi:type='Playr'/><Player><Position xsi:nil='true'/></Player></Level>";
    assert_eq!(
        diagnose(Source::new("w.xml", wrong)),
        [
            "1:25 there is no element `Playr` (did you mean `Player`?)",
            "1:34 `Player` needs `Position`"
        ]
    );
}
