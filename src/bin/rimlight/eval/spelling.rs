//! When two spellings name the same column.

/// Each component's ending, and the letter of the colour channel that may stand for it.
const COMPONENTS: [(&str, &str); 4] = [(".x", "r"), (".y", "g"), (".z", "b"), (".w", "a")];

/// A name without what people vary: capitals, what joins its words, and a comment's `#`.
pub fn key(name: &str) -> String {
    // A hyphen at the start is a minus sign, and stays.
    let name = name.trim_start_matches('#').trim_start();
    let joins =
        |at: usize, c: char| c.is_whitespace() || c == '.' || c == '_' || c == '-' && at > 0;
    let kept = name.char_indices().filter(|&(at, c)| !joins(at, c));
    kept.flat_map(|(_, c)| c.to_lowercase()).collect()
}

/// The vector that a column such as `normal.x` is a component of.
pub fn vector_of(name: &str) -> Option<&str> {
    COMPONENTS.iter().find_map(|(axis, _)| name.strip_suffix(axis))
}

/// Whether `spelling` is the key of the column `name`, perhaps with `rgba` for `xyzw`.
pub fn is_spelled(name: &str, spelling: &str) -> bool {
    let as_channel = |(axis, channel): (&str, &str)| -> bool {
        name.strip_suffix(axis).is_some_and(|vector| key(vector) + channel == spelling)
    };
    key(name) == spelling || COMPONENTS.into_iter().any(as_channel)
}

/// What is left of `column` if `name` covers it: `pixel` leaves nothing of `Pixel`, and `.x` of
/// `pixel.x`.
pub fn rest_of<'a>(column: &'a str, name: &str) -> Option<&'a str> {
    /// How many of a name's dots are tried: more than any real column has. A name of thousands
    /// would be slow.
    const DEEPEST: usize = 8;

    let name = key(name);
    if is_spelled(column, &name) {
        return Some("");
    }
    let mut splits = column.match_indices('.').take(DEEPEST).map(|(at, _)| column.split_at(at));
    splits.find(|(parent, _)| !name.is_empty() && key(parent) == name).map(|(_, rest)| rest)
}
