//! Values as text.
//!
//! The text is RON. It names its fields, so a game's structs can grow. JSON would not do, since it
//! turns `Some(())` into `None` and infinity into `null`.

/// A value that can be saved: any that serde can both write and read.
#[cfg(feature = "save")]
pub trait Data: serde::Serialize + serde::de::DeserializeOwned {}

#[cfg(feature = "save")]
impl<T: serde::Serialize + serde::de::DeserializeOwned> Data for T {}

/// Nothing is saved without the feature, so any value will do.
#[cfg(not(feature = "save"))]
pub(crate) trait Data {}

#[cfg(not(feature = "save"))]
impl<T> Data for T {}

/// A value's text, or why it has none.
#[cfg(feature = "save")]
pub(crate) type Encoded = Result<String, String>;

#[cfg(feature = "save")]
pub(crate) fn encode<T: serde::Serialize + ?Sized>(value: &T) -> Encoded {
    ron::to_string(value).map_err(|error| error.to_string())
}

/// RON refuses text that nests more than 128 deep, so no save can overflow the stack.
#[cfg(feature = "save")]
pub(crate) fn decode<T: serde::de::DeserializeOwned>(text: &str) -> Result<T, String> {
    ron::from_str(text).map_err(|error| error.code.to_string())
}

/// Writes one of our own types in postcard, a character for each byte. It names no fields, so the
/// type is part of the format.
///
/// Speed: reading a tween's progress as RON takes 45,000 instructions.
#[cfg(feature = "save")]
pub(crate) fn pack<T: serde::Serialize>(value: &T) -> Encoded {
    let bytes = postcard::to_allocvec(value).map_err(|error| error.to_string())?;
    Ok(bytes.into_iter().map(char::from).collect())
}

#[cfg(feature = "save")]
pub(crate) fn unpack<T: serde::de::DeserializeOwned>(text: &str) -> Result<T, String> {
    let bytes: Vec<u8> = text.chars().map(|byte| byte as u8).collect();
    postcard::from_bytes(&bytes).map_err(|error| error.to_string())
}
