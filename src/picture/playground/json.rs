//! JSON that stays data inside an HTML `<script>`.

use core::fmt;
use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

/// The text of one value.
#[derive(Clone, Debug)]
pub struct Json(String);

/// An object with these fields, whose values are anything that converts to [`Json`].
macro_rules! object {
    ($($key:ident: $value:expr),* $(,)?) => {
        Json::object(&[$((stringify!($key), Json::from($value))),*])
    };
}

pub(super) use object;

impl Json {
    pub fn object(fields: &[(&str, Self)]) -> Self {
        let fields = fields.iter().map(|(key, value)| format!("\"{key}\":{value}"));
        Self(format!("{{{}}}", fields.collect::<Vec<String>>().join(",")))
    }
}

impl fmt::Display for Json {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl From<&str> for Json {
    fn from(text: &str) -> Self {
        let mut quoted = String::from('"');
        for letter in text.chars() {
            match letter {
                '"' | '\\' => quoted.extend(['\\', letter]),
                '\n' => quoted += "\\n",
                // With no `<`, no text can end the script or start a comment.
                '<' | ..' ' => quoted += &format!("\\u{:04x}", u32::from(letter)),
                _ => quoted.push(letter),
            }
        }
        Self(quoted + "\"")
    }
}

impl From<String> for Json {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl From<bool> for Json {
    fn from(value: bool) -> Self {
        Self(value.to_string())
    }
}

impl From<usize> for Json {
    fn from(number: usize) -> Self {
        Self(number.to_string())
    }
}

macro_rules! floats {
    ($($float:ty),*) => {$(
        impl From<$float> for Json {
            /// JSON has no infinity and no NaN: they are null.
            fn from(number: $float) -> Self {
                number.is_finite().then(|| Self(format!("{number:?}"))).into()
            }
        }
    )*};
}

floats!(f32, f64);

impl From<&[f32]> for Json {
    fn from(numbers: &[f32]) -> Self {
        numbers.iter().copied().collect()
    }
}

impl<T: Into<Self>> From<Option<T>> for Json {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self("null".into()), Into::into)
    }
}

impl<T: Into<Self>> FromIterator<T> for Json {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let items: Vec<String> = items.into_iter().map(|item| item.into().0).collect();
        Self(format!("[{}]", items.join(",")))
    }
}
