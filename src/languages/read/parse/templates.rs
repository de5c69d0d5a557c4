//! The heads of templates, in Metal and HLSL.

use super::Parser;
use crate::languages::read::source::Result;
use crate::languages::read::syntax::Name;
use std::vec::Vec;

impl Parser<'_> {
    /// How far ahead the token after the `>` is that closes the `<` at `ahead`.
    pub(super) fn past_angles(&self, mut ahead: usize) -> Option<usize> {
        let mut depth = 0_usize;
        loop {
            match self.text(ahead) {
                "" | ";" | "{" | "}" => return None,
                "<" => depth += 1,
                closers @ (">" | ">>") => depth = depth.saturating_sub(closers.len()),
                _ => {}
            }
            ahead = self.past_group(ahead).unwrap_or(ahead + 1);
            if depth == 0 {
                return Some(ahead);
            }
        }
    }

    /// How many tokens the likes of `template <typename T>` take, if they come next.
    pub(super) fn template_head_len(&self) -> Option<usize> {
        (self.text(0) == "template" && self.text(1) == "<").then(|| self.past_angles(1))?
    }

    /// Passes a template's head, if there is one, and gives the names of its types. Those with a default
    /// are left out, since they only serve to choose among overloads.
    pub(super) fn generics(&mut self) -> Result<Vec<Name>> {
        let Some(len) = self.template_head_len() else { return Ok(Vec::new()) };
        let (mut names, mut at) = (Vec::new(), 2);
        while at + 1 < len {
            let is_type = ["typename", "class"].contains(&self.text(at));
            match self.text(at + 2) {
                "," | ">" if is_type => names.push(self.text(at + 1).into()),
                "," | ">" => {
                    return Err(self.place().error("a template that takes a value is not read"));
                }
                _ => {}
            }
            while at + 1 < len && self.text(at) != "," {
                at =
                    if self.text(at) == "<" { self.past_angles(at).unwrap_or(len) } else { at + 1 };
            }
            at += 1;
        }
        self.go_to(self.at + len);
        Ok(names)
    }
}
