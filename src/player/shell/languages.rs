//! Naming languages, and picking one for a new player.

/// Languages by their own names, which is how their speakers look for them in a list.
const NAMES: [(&str, &str); 40] = [
    ("ar", "العربية"),
    ("bg", "Български"),
    ("ca", "Català"),
    ("cs", "Čeština"),
    ("cy", "Cymraeg"),
    ("da", "Dansk"),
    ("de", "Deutsch"),
    ("el", "Ελληνικά"),
    ("en", "English"),
    ("eo", "Esperanto"),
    ("es", "Español"),
    ("et", "Eesti"),
    ("fa", "فارسی"),
    ("fi", "Suomi"),
    ("fr", "Français"),
    ("he", "עברית"),
    ("hi", "हिन्दी"),
    ("hr", "Hrvatski"),
    ("hu", "Magyar"),
    ("id", "Bahasa Indonesia"),
    ("it", "Italiano"),
    ("ja", "日本語"),
    ("ko", "한국어"),
    ("lt", "Lietuvių"),
    ("lv", "Latviešu"),
    ("nb", "Norsk bokmål"),
    ("nl", "Nederlands"),
    ("pl", "Polski"),
    ("pt", "Português"),
    ("ro", "Română"),
    ("ru", "Русский"),
    ("sk", "Slovenčina"),
    ("sl", "Slovenščina"),
    ("sr", "Српски"),
    ("sv", "Svenska"),
    ("th", "ไทย"),
    ("tr", "Türkçe"),
    ("uk", "Українська"),
    ("vi", "Tiếng Việt"),
    ("zh", "中文"),
];

/// The language and its region, from a code such as `pt_BR.UTF-8` or `zh-Hant-TW`.
fn parts(code: &str) -> (String, Option<String>) {
    let mut subtags = code.split('.').next().unwrap_or_default().split(['_', '-', '@']);
    let language = subtags.next().unwrap_or_default().to_lowercase();
    (language, subtags.next_back().map(str::to_uppercase))
}

/// A language that is not in the table shows as its code.
pub(super) fn name(code: &str) -> String {
    let (language, region) = parts(code);
    match (NAMES.iter().find(|(known, _)| *known == language), region) {
        (Some((_, name)), Some(region)) => format!("{name} ({region})"),
        (Some((_, name)), None) => (*name).to_owned(),
        (None, _) => code.to_owned(),
    }
}

/// The index of the code that fits best, if any is of that language.
pub(super) fn find(codes: &[String], wanted: &str) -> Option<usize> {
    let wanted = parts(wanted);
    let exact = codes.iter().position(|code| parts(code) == wanted);
    exact.or_else(|| codes.iter().position(|code| parts(code).0 == wanted.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_system_s_code_finds_its_region_or_else_its_language() {
        let codes = ["en", "pt", "pt_BR", "tlh"].map(str::to_owned);
        let found = ["pt-Latn-BR", "pt_PT.UTF-8", "EN-gb", "de"].map(|wanted| find(&codes, wanted));
        assert_eq!(found, [Some(2), Some(1), Some(0), None]);
        assert_eq!(
            codes.map(|code| name(&code)),
            ["English", "Português", "Português (BR)", "tlh"]
        );
    }
}
