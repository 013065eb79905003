//! What is typed to search a list.

/// A row has them if it has each word, in any case, and none of those that begin with a minus.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Words {
    wanted: Vec<String>,
    unwanted: Vec<String>,
}

impl Words {
    /// The [`Self::distance_from`] a name that begins with one of the words.
    pub const AT_START: u8 = 1;

    pub fn new(text: &str) -> Self {
        let mut words = Self::default();
        for word in text.to_lowercase().split_whitespace() {
            match word.strip_prefix('-') {
                // `--flag` is looked for as it is.
                Some(rest) if rest.starts_with(char::is_alphanumeric) => {
                    words.unwanted.push(rest.to_owned())
                }
                _ => words.wanted.push(word.to_owned()),
            }
        }
        words
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn are_in(&self, texts: &[&str]) -> bool {
        if self.is_empty() {
            return true;
        }
        let text = texts.join(" ").to_lowercase();
        let has = |word: &String| text.contains(word);
        self.wanted.iter().all(has) && !self.unwanted.iter().any(has)
    }

    /// 0 if a word is the whole name, and more the less of a name's beginning any word is.
    pub fn distance_from(&self, name: &str) -> u8 {
        let name = name.to_lowercase();
        let distance = |word: &String| {
            let word = word.rsplit('/').next().unwrap_or_default();
            match name.find(word) {
                Some(0) if name == word => 0,
                Some(0) => Self::AT_START,
                Some(_) => 2,
                None => 3,
            }
        };
        self.wanted.iter().map(distance).min().unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn needs_every_word_and_none_that_has_a_minus() {
        let row = ["pod shop/cart", "Pulled", "args: --Level=2"];
        for (text, has) in [
            ("CART pulled", true),
            ("cart -pulled", false),
            ("--level", true),
            ("cart till", false),
        ] {
            assert_eq!(Words::new(text).are_in(&row), has, "{text}");
        }
    }
}
