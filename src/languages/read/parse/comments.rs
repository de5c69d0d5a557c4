//! Gives each `rimlight:` comment to what it stands beside, and finds those that apply to nothing.

use super::Parser;
use crate::catalog::{Domain, comment};
use crate::languages::read::source::stray;
use crate::languages::read::syntax::Name;

/// How many tokens before a name its line may start.
const LONGEST_LINE: usize = 256;

impl Parser<'_> {
    /// Gives a function the whole comment of its first token.
    pub(super) fn claim_comment(&mut self, first: usize) {
        self.claimed.insert((first, None));
    }

    /// The domain that a comment states for the variable whose name is the token `name`. It is above
    /// the declaration, or on the line of the name.
    pub(super) fn claim_domain(&mut self, name: usize) -> Option<Domain> {
        let (tokens, variable) = (self.tokens, &self.tokens[name].text);
        let on_line = |at: usize| {
            let earlier = (at.saturating_sub(LONGEST_LINE)..=at).rev();
            earlier.take_while(move |&own| tokens[own].place.line == tokens[at].place.line)
        };
        let mut near = on_line(name).chain(on_line(self.declaration.min(name)));
        let (at, pair) = near.find_map(|at| {
            let is_free = !self.is_in_body && !self.claimed.contains(&(at, None));
            let mut pairs = comment::pairs(tokens[at].comment.as_deref().filter(|_| is_free)?);
            Some((
                at,
                pairs.find(|pair| pair.split_once('=').is_some_and(|own| own.0 == &**variable))?,
            ))
        })?;
        self.claimed.insert((at, Some(variable.clone())));
        let stated = comment::domain(pair).map_err(|why| tokens[at].place.error(why));
        stated.map_err(|error| self.parsed.bad_comments.push(error)).ok().map(|own| own.1)
    }

    /// Notes the first comment with a domain that nothing has claimed.
    pub(super) fn find_strays(&mut self) {
        for (at, token) in self.tokens.iter().enumerate() {
            let Some(text) = token.comment.as_deref().filter(|text| comment::states_domains(text))
            else {
                continue;
            };
            let is_claimed = |pair: &str| {
                let name = pair.split('=').next().map(Name::from);
                self.claimed.contains(&(at, None)) || self.claimed.contains(&(at, name))
            };
            if !comment::pairs(text).all(is_claimed) {
                return self.parsed.bad_comments.push(stray(&token.place));
            }
        }
    }
}
